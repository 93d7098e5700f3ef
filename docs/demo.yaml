- message: "{name} is undefined"
  file: jinja2/runtime.py
  class: jinja2.exceptions.UndefinedError
  documentation: >-
    The template uses a variable that `render()` was not given. By default such a variable prints as nothing, and
    Jinja complains only when the template reads an attribute of it, calls it or computes with it. With
    `StrictUndefined`, printing it is an error too.
  solutions:
    - Pass the variable to `render()`, and check its spelling against the template.
    - Where it is optional, test it with `{% if user is defined %}`, or give it a value with the `default` filter.
    - If the name is used in an imported macro, import it `with context`.
  examples:
    - runnable: true
      failing: |
        from jinja2 import Template

        Template("Hello, {{ user.name }}!").render()
      fixed: |
        from jinja2 import Template

        Template("Hello, {{ user.name }}!").render(user={"name": "World"})
  handlingStrategy: validation
  validationCode: |
    from jinja2 import meta

    needed = meta.find_undeclared_variables(environment.parse(source))
    missing = needed - context.keys()
  tryCatchPattern: |
    from jinja2 import UndefinedError

    try:
        page = template.render(context)
    except UndefinedError as error:
        raise ValueError(f"{template.name} needs more data: {error}") from error
  preventionTips:
    - Set `undefined=StrictUndefined` in tests, so that a missing variable fails at its first use.
  trigger: Reading an attribute or an item of a variable that is not in the template's context.
  commonSituations: A variable was renamed in the view and not in the template, or one of two callers leaves it out.
  tags: [variables, rendering]
  family: undefined-value
  provenance: {author: model}

- message: "{object} has no attribute {name}"
  file: jinja2/runtime.py
  class: jinja2.exceptions.UndefinedError
  documentation: >-
    The object exists, but has neither an attribute nor an item of this name, and the template went on to use the
    result. `'None' has no attribute` means that the object itself is `None`.
  solutions:
    - Check the name against the keys of the data that is passed in.
    - For an optional part, write `{% if order.address %}` around its use.
    - To let a whole chain such as `a.b.c` be missing, set `undefined=ChainableUndefined`.
  exampleFix: |
    # before
    Template("{{ order.address.city }}").render(order={})

    # after
    Template("{{ order.address.city if order.address }}").render(order={})
  trigger: A chain of attributes in which a link other than the last is missing.
  tags: [variables, rendering]
  family: undefined-value
  provenance: {author: model}

- message: no loader for this environment specified
  file: jinja2/environment.py
  documentation: >-
    A template was asked for by name, through `get_template()`, `{% extends %}`, `{% include %}` or `{% import %}`,
    but the environment has no loader and so no place to look. A `Template` made from a string has no loader.
  solutions:
    - Give the `Environment` a `FileSystemLoader` or a `PackageLoader`.
    - Where a string extends a file, make the template with `environment.from_string()` rather than `Template()`.
  examples:
    - runnable: true
      failing: |
        from jinja2 import Environment

        Environment().get_template("page.html")
      fixed: |
        from jinja2 import DictLoader, Environment

        Environment(loader=DictLoader({"page.html": "Hello"})).get_template("page.html")
  handlingStrategy: validation
  validationCode: |
    assert environment.loader is not None
  trigger: Loading a template by name from an environment that was made without `loader=`.
  commonSituations: A script that began with `Template(text)` gains its first `{% include %}`.
  tags: [loading]
  provenance: {author: model}

- message: No filter named {name}.
  file: jinja2/compiler.py
  documentation: >-
    The template applies a filter that the environment does not have. Filters are looked up when the template is
    compiled, so one that is added later comes too late.
  solutions:
    - Check the spelling against `environment.filters`.
    - Register your own filter before the template is loaded.
    - If the template comes from Ansible, Django or Flask, the filter may be theirs rather than Jinja's.
  exampleFix: |
    # before
    environment.from_string("{{ price | money }}")

    # after
    environment.filters["money"] = "{:,.2f}".format
    environment.from_string("{{ price | money }}")
  trigger: Compiling a template with `| name`, where `name` is not a key of `environment.filters`.
  tags: [filters, compiling]
  provenance: {author: model}
