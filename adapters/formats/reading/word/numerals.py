"""A counter's value in each of Word's number formats."""

from string import ascii_lowercase

_ALPHABETS = {
    "lowerLetter": ascii_lowercase,
    "upperLetter": ascii_lowercase.upper(),
    "russianLower": "абвгдежзиклмнопрстуфхцчшщыэюя",
    "russianUpper": "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ",
    "chicago": "*†‡§",
}
_PATTERNS = {
    "none": "",
    "decimalZero": "{:02}",
    "decimalEnclosedParen": "({})",
    "decimalEnclosedFullstop": "{}.",
    "numberInDash": "- {} -",
}
_ROMAN = {1000: "M", 900: "CM", 500: "D", 400: "CD", 100: "C", 90: "XC", 50: "L", 40: "XL"}
_ROMAN |= {10: "X", 9: "IX", 5: "V", 4: "IV", 1: "I"}
_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINAL_ENDINGS = {"one": "first", "two": "second", "three": "third", "ve": "fth", "ght": "ghth"}
_ORDINAL_ENDINGS |= {"nine": "ninth", "y": "ieth", "": "th"}


def numeral(number: int, form: str) -> str:
    if form in _PATTERNS:
        return _PATTERNS[form].format(number)
    if not 0 < number < 4000:
        return str(number)
    if alphabet := _ALPHABETS.get(form):
        rounds, place = divmod(number - 1, len(alphabet))
        return alphabet[place] * (rounds + 1)
    if form in ("upperRoman", "lowerRoman"):
        return _roman(number) if form == "upperRoman" else _roman(number).lower()
    if form == "ordinal":
        ending = "th" if number // 10 % 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
        return f"{number}{ending}"
    if form in ("cardinalText", "ordinalText") and number < 100:
        return _spelled(number, ordinal=form == "ordinalText").capitalize()
    return str(number)


def _roman(number: int) -> str:
    letters = ""
    for worth, digit in _ROMAN.items():
        count, number = divmod(number, worth)
        letters += digit * count
    return letters


def _spelled(number: int, ordinal: bool) -> str:
    units = ["", *_UNITS.split()]
    tens, rest = divmod(number, 10)
    words = units[number] if tens < 2 else f"{_TENS.split()[tens - 2]}-{units[rest]}".rstrip("-")
    if not ordinal:
        return words
    ending = next(ending for ending in _ORDINAL_ENDINGS if words.endswith(ending))
    return words.removesuffix(ending) + _ORDINAL_ENDINGS[ending]
