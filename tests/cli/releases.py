"""A small package and its releases, for the commands that compare versions."""

from sphinx_error_catalog.cli import main

FIRST = """\
def add(owner, count):
    if not owner:
        raise ValueError("a cart needs an owner")
    if count < 0:
        raise ValueError(f"cannot add {count} items")

def pay(items):
    if not items:
        raise KeyError("there is nothing to pay for")
"""
SECOND = """\
def add(owner, count):
    if not owner:
        raise ValueError("each cart needs an owner")

def enter(day):
    raise OSError(f"the shop is closed on {day}")
"""
TILL = FIRST[FIRST.index("def pay") :]


def release(project, tag, package="shop", **modules):
    for name, source in {"__init__": "", **modules}.items():
        project.write(f"{package}/{name}.py", source)
    project.commit()
    project.git("tag", tag)


def run(capsys, *args, status=0):
    """What the command printed, and what it warned of."""
    assert main(args) == status
    return capsys.readouterr()
