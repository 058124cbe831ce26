"""Figures shared between guns that differ only in what those figures never read.

The form works out a gun for every option at each click, and most options leave most figures alone.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import wraps
from operator import itemgetter

from designer.core.fields import Choices
from designer.systems.semiautomagic.choices import Situation
from designer.systems.semiautomagic.effects import Effect
from designer.systems.semiautomagic.parts import Gun, bits_of

type _Figures[Result] = Callable[[Gun, Situation], Result]
_MOST_KEPT = 1024


def depends_on[Result](
    effects: Iterable[Effect], choices: Sequence[str] = (), situation: Sequence[str] = ()
) -> Callable[[_Figures[Result]], _Figures[Result]]:
    """Memoises a function that reads only the calibre, the waivers, these effects and these keys.

    Its result is shared, so it must never be changed. A test compares it with the bare function on random guns.
    """
    read = bits_of(effects)
    of_choices, of_situation = _reader(choices), _reader(situation)

    def memoised(figures: _Figures[Result]) -> _Figures[Result]:
        kept: OrderedDict[Hashable, Result] = OrderedDict()

        @wraps(figures)
        def recalled(gun: Gun, given: Situation) -> Result:
            parts = [part for part in gun.parts if part.effect_bits & read]
            key = (gun.calibre, gun.catalogue, of_choices(gun.choices), of_situation(given), *gun.waived, *parts)
            result = kept.get(key)
            if result is None:
                if len(kept) >= _MOST_KEPT:
                    kept.popitem(last=False)
                result = kept[key] = figures(gun, given)
            return result

        return recalled

    return memoised


def _reader(keys: Sequence[str]) -> Callable[[Choices], object]:
    return itemgetter(*keys) if keys else lambda table: None
