"""Counting in Roman numerals and in words, for whatever reads or writes a number that way."""

# Each word stands at the index of its value; the tens begin with twenty.
UNITS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
ORDINAL_UNITS = (
    "zeroth", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth", "eighteenth",
    "nineteenth",
)  # fmt: skip
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
ORDINAL_TENS = tuple(word.removesuffix("y") + "ieth" for word in TENS)
# From the first to the twentieth.
RUSSIAN_ORDINAL_STEMS = (
    "перв", "втор", "трет", "четверт", "пят", "шест", "седьм", "восьм", "девят", "десят", "одиннадцат",
    "двенадцат", "тринадцат", "четырнадцат", "пятнадцат", "шестнадцат", "семнадцат", "восемнадцат",
    "девятнадцат", "двадцат",
)  # fmt: skip
_ROMAN = {
    "m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40,
    "x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1,
}  # fmt: skip


def roman(value: int) -> str:
    """In lower case."""
    numeral = ""
    for digit, worth in _ROMAN.items():
        times, value = divmod(value, worth)
        numeral += digit * times
    return numeral


def in_english(value: int, *, ordinal: bool = False) -> str:
    """Of a number below a thousand: "twenty-one", or "twenty-first"."""
    if value >= 100:
        more = " " + in_english(value % 100, ordinal=ordinal) if value % 100 else "th" * ordinal
        return f"{UNITS[value // 100]} hundred{more}"
    units = ORDINAL_UNITS if ordinal else UNITS
    if value < len(units):
        return units[value]
    tens, rest = divmod(value, 10)
    return f"{TENS[tens - 2]}-{units[rest]}" if rest else (ORDINAL_TENS if ordinal else TENS)[tens - 2]
