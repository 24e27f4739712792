"""The words that players read. The core gives facts, and every sentence made of them passes through here.

A message is a whole sentence with `{named}` places. It is looked up when it is shown, in the language then spoken.
"""

from .language import _, later, ngettext, npgettext, pgettext

__all__ = ["_", "later", "ngettext", "npgettext", "pgettext"]
