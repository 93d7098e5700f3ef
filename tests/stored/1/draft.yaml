# A language model wrote this. Correct it, then add "reviewed: true" under provenance.
# After any edit, "error-catalog draft" leaves this file alone.
formatVersion: 1
id: 2fa0431910682fc8
errorMessage: each cart needs an owner
filePath: shop/__init__.py
documentation: Only a customer who has logged in can pay for a cart.
solutions:
  - Log the customer in before the payment.
tags:
  - payment
provenance:
  author: model
  model: example
  date: '2026-12-25'
  fingerprint: 31f0f824513b01ae
# checksum: 5e76af1eaf0e72fa
