"""English and Russian words, reduced to stems."""

import re
import threading
from functools import lru_cache

import Stemmer

from core.documents.passages import folded

_WORD = re.compile(r"\d+(?:\.\d+)*|[^\W\d_]+")
# Function words. Legal prose seldom says "we" or "можно ли", so rarity alone would rate them highly.
_FUNCTION_WORDS = """
    a about all also am an and any are as at be been being both but by can could did do does doing each
    either for from had has have having he her here him his how i if in into is it its may me might much
    must my no nor not of on onto or other our ours s shall she should so some such t than that the their
    them then there these they this those to too us very was we were what when where whether which while
    who whom whose why will with would you your yours
    а будет будут бы был была были было быть в вам вас ваш во вот все всех вы где да для до его ее ей ему
    если есть еще же за зачем и из или им их к как какая какие каким каких какого какое какой каком какую
    кем ко когда кого кому которая которого которое которой котором которую которые который которых кто
    куда ли либо меня мне мной мог могу могут мое моего моей может можем можно мои мой моя мы на над надо
    нам нас наш наша наши не него нее ней нет ни них но ну нужно о об он она они оно от по под почему при
    про с свое своего своей свои своих свой свою себе себя сколько со та так также такое там те тебя тем
    то того тоже только том тот ты у уже чего чем что чтобы эта эти этих это этого этой этом этот эту я
"""
_IGNORED = frozenset(_FUNCTION_WORDS.split())
_ENGLISH, _RUSSIAN = Stemmer.Stemmer("english", 0), Stemmer.Stemmer("russian", 0)
_STEMMING = threading.Lock()  # a stemmer keeps state between letters


def stems(text: str) -> list[str]:
    return list(map(_stem, content_words(text)))


def content_words(text: str) -> list[str]:
    return [word for word in _WORD.findall(folded(text)) if word not in _IGNORED]


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    with _STEMMING:
        return str((_RUSSIAN if "а" <= word[-1] <= "я" else _ENGLISH).stemWord(word))
