"""Fails unless every `package|SPDX expression` line on stdin can be used under permissive terms."""

import re
import sys

PERMISSIVE = {
    "0BSD", "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "BSL-1.0", "CC0-1.0", "ISC", "MIT",
    "MIT-0", "Unicode-3.0", "Unlicense", "Zlib", "bzip2-1.0.6",
}


def is_permissive(expression: str) -> bool:
    # An exception only grants more, and a slash is the old spelling of OR.
    expression = re.sub(r" WITH [\w.-]+", "", expression).replace("/", " OR ")
    while group := re.search(r"\(([^()]*)\)", expression):
        expression = expression.replace(group[0], "MIT" if is_permissive(group[1]) else "other")
    return any(
        all(name.strip() in PERMISSIVE for name in choice.split(" AND "))
        for choice in expression.split(" OR ")
    )


assert is_permissive("(MIT OR GPL-3.0) AND Zlib") and not is_permissive("(MIT OR Zlib) AND GPL-3.0")

packages = {tuple(line.strip().removesuffix(" (*)").split("|")) for line in sys.stdin if line.strip()}
refused = sorted(f"{name}: {terms or 'no licence'}" for name, terms in packages if not is_permissive(terms))
if refused or not packages:
    sys.exit("\n".join(["Not known to be permissive:", *refused]))
print(f"{len(packages)} linked packages, all permissive")
