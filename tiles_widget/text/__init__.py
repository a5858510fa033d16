"""Every sentence and every number format, with one file for each language."""

from .catalogue import LANGUAGES, Phrase, has_entry, say, section, words
from .numbers import fraction, number, percent

__all__ = ["LANGUAGES", "Phrase", "fraction", "has_entry", "number", "percent", "say", "section", "words"]
