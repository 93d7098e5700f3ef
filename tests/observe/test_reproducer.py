from textwrap import dedent

import pytest

from sphinx_error_catalog.observe.sighting import Frame
from sphinx_error_catalog.observe.suite import SuiteFile


@pytest.fixture
def cut(tmp_path):
    """The reproducer for the line that calls ``boom``, in the function named ``test``."""

    def cut(source, **parameters):
        lines = dedent(source).split("\n")
        (tmp_path / "test.py").write_text("\n".join(lines), "utf-8")
        start, line = (
            next(n for n, line in enumerate(lines, 1) if word in line)
            for word in ("def test(", "boom")
        )
        file = SuiteFile(str(tmp_path / "test.py"))
        found = file.reproducer(Frame("tests", "test", "", "test", line, start))
        return found and found.text(file.imports, parameters)

    return cut


def test_set_up_is_kept_and_checks_are_not(cut):
    source = """
        from shop import (
            Cart,
            Till as T,
        )
        def test(tea, size, other):
            '''Not this.'''
            cart = Cart()
            cart = Cart(size)
            cart.limit = 2
            cart.add(tea)  # The first.
            total = cart.total()
            assert total
            with pytest.raises(KeyError):
                cart.drop()
            with pytest.raises(ValueError) as caught:
                cart.boom()
            cart.later()
        """
    assert cut(source, size="3", other="4").split("\n") == [
        "from shop import Cart",
        "",
        "# From the test suite: tea",
        "size = 3",
        "cart = Cart(size)",
        "cart.limit = 2",
        "cart.add(tea)  # The first.",
        "cart.boom()",
    ]


def test_blocks_around_the_line_are_kept(cut):
    source = """
        async def test():
            for name in "ab":
                with open(name) as file, pytest.raises(OSError):
                    await file.boom([x for x in name])
        """
    assert cut(source).split("\n") == [
        "for name in 'ab':",
        "    with open(name) as file:",
        "        await file.boom([x for x in name])",
    ]


def test_a_decorator_that_registers_is_set_up(cut):
    source = """
        import cli
        def test():
            @cli.group()
            def main(): ...
            @main.command()
            def sub(): ...
            def unused(): ...
            main.boom()
        """
    assert cut(source) == (
        "import cli\n\n@cli.group()\ndef main(): ...\n\n@main.command()\ndef sub(): ...\n\n"
        "main.boom()"
    )


def test_a_string_keeps_its_value(cut):
    source = '''
        class TestIt:
            def test(self):
                text = """
        def f():
                    é"""
                with pytest.raises(ValueError): text.boom()

            def other(self): ...
        '''
    assert cut(source) == 'text = """\ndef f():\n            é"""\ntext.boom()'


@pytest.mark.parametrize(
    "line",
    [
        "pytest.raises(OSError, int.boom, 1, b=2)",
        "caught = pytest.raises(OSError, int.boom, 1, b=2)",
        "self.assertRaisesRegex(OSError, 'x', int.boom, 1, b=2)",
    ],
)
def test_a_function_given_to_raises_is_called(cut, line):
    assert cut(f"def test(self):\n    {line}") == "int.boom(1, b=2)"


def test_long_set_up_is_left_to_the_link(cut):
    source = "def test():\n    a = []\n" + "    a.append(1)\n" * 30 + "    a.boom()"
    assert cut(source) == "# From the test suite: a\na.boom()"


def test_a_file_that_has_changed_under_the_run(cut):
    assert cut("def test():\n    boom(") is None
