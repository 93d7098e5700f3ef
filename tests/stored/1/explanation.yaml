# yaml-language-server: $schema=.error.schema.json
# ValueError in add when count < 1
formatVersion: 1
errorMessage: cannot add {count} items to the cart
filePath: shop/__init__.py

# What it means, in Markdown.
documentation: |
  A cart takes one item or more.

# Ways to fix it, the best first.
solutions:
  - Give a count of 1 or more.

# Optional: tags, triggerScenarios, commonSituations, exampleFix, preventionTips, examples.
