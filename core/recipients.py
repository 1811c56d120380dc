"""People who are told something outside a turn of their own."""

from core.access.records import Standing
from core.events import Person
from core.preferences import Preference
from core.services import Services
from core.store import Records
from core.texts import LANGUAGES


async def owners_in_reach(services: Services, records: Records) -> list[Person]:
    """Named in the settings or admitted since, on the platforms that are served. They come without names."""
    admitted = (one.key for one in await records.people.everyone() if one.standing is Standing.OWNER)
    owners = map(Person.from_key, sorted({*services.access.owners, *admitted}))
    return [owner for owner in owners if owner.platform in services.courier.platforms]


async def language_for(records: Records, person: str, otherwise: str) -> str:
    chosen = await records.preferences.get(Preference.LANGUAGE, person)
    reported = [seat.language[:2].lower() for seat in await records.members.seats_of(person)]
    return chosen or next((one for one in reported if one in LANGUAGES), otherwise)
