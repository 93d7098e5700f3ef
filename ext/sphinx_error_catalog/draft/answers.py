"""Find the JSON object in what a model wrote."""

from __future__ import annotations

import json
import re
from collections.abc import Collection
from typing import Any

# Models put real line breaks into strings, which strict JSON forbids.
_DECODER = json.JSONDecoder(strict=False)
_KEY = re.compile(r'[\s,]*"(\w+)"\s*:\s*')


def read_answer(text: str, keys: Collection[str]) -> dict[str, Any]:
    """The values that the text gives for *keys*.

    The object may stand in a code fence, among chatter or after a model's reasoning. Where it is
    cut off or broken, the values before the break still count.
    """
    text = text.rpartition("</think>")[2]
    opening = re.search(r'\{(?=\s*"(?:' + "|".join(keys) + r')"\s*:)', text)
    opening = opening or re.search(r'\{(?=\s*")', text)
    values: dict[str, Any] = {}
    at = opening.end() if opening else len(text)
    while key := _KEY.match(text, at):
        try:
            values[key[1]], at = _DECODER.raw_decode(text, key.end())
        except (ValueError, RecursionError):
            break
    return {key: values[key] for key in keys if key in values}
