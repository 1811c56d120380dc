"""A counter's value in each of Word's number formats."""

from string import ascii_lowercase

from core.documents.counting import in_english, roman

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


def numeral(number: int, form: str) -> str:
    if form in _PATTERNS:
        return _PATTERNS[form].format(number)
    if not 0 < number < 4000:
        return str(number)
    if alphabet := _ALPHABETS.get(form):
        rounds, place = divmod(number - 1, len(alphabet))
        return alphabet[place] * (rounds + 1)
    if form in ("upperRoman", "lowerRoman"):
        return roman(number).upper() if form == "upperRoman" else roman(number)
    if form == "ordinal":
        ending = "th" if number // 10 % 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
        return f"{number}{ending}"
    if form in ("cardinalText", "ordinalText") and number < 100:
        return in_english(number, ordinal=form == "ordinalText").capitalize()
    return str(number)
