"""Prints the crate's public items and their signatures, as `cargo doc` has written them to target/doc."""

import html
import re
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "target/doc/reductio"
DECLARED = r'<pre class="rust item-decl">(.*?)</pre>|class="code-header">((?:pub|impl).*?)</h'


def signatures(page: Path) -> list[str]:
    own, _, automatic = page.read_text().partition('<h2 id="synthetic-implementations"')
    automatic = automatic.partition('<h2 id="blanket-implementations"')[0]
    found = ["".join(parts) for parts in re.findall(DECLARED, own + automatic, re.DOTALL)]
    texts = [html.unescape(re.sub(r"<summary.*?</summary>|<.*?>", "", text)) for text in found]
    # Of the automatic traits, the others come and go with the compiler.
    return [" ".join(text.split()) for text in texts if not re.search(r"(Freeze|Unpin|UnwindSafe) for", text)]


for link in sorted(set(re.findall(r'<li><a href="([\w/]+\.\w+\.html)"', (DOCS / "all.html").read_text()))):
    print(link.removesuffix(".html"), *sorted(signatures(DOCS / link)), sep="\n    ")
