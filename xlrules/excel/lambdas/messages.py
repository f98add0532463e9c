"""Gathers the helpers' messages into a few lists. Words pack better beside words, and formulas beside formulas."""

import re

from xlrules.excel.lambdas.names import STRING, Names, grouped

# An array's entries must be spelt out, so arrays are passed over.
_ARRAY_OR_STRING = re.compile(rf'\{{(?:{STRING}|[^}}"])*\}}|({STRING})')
# Any shorter text takes less room than a call.
_SHORTEST_MESSAGE = 20


def gather_messages(names: Names) -> None:
    formulas = dict(names.formulas)
    texts = dict.fromkeys(text for formula in formulas.values() for text in _ARRAY_OR_STRING.findall(formula))
    calls: dict[str, str] = {}
    for messages in grouped([text for text in texts if len(text) >= _SHORTEST_MESSAGE]):
        helper = names.helper("k", f"CHOOSE(k,{','.join(messages)})")
        calls |= {text: helper(number) for number, text in enumerate(messages, 1)}
    for name, formula in formulas.items():
        names.formulas[name] = _ARRAY_OR_STRING.sub(lambda match: calls.get(match[0], match[0]), formula)
