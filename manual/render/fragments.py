"""The finished markup of each exercise, kept so that a rebuild lays out only what has changed."""

from manual.cache.results import content_key, exercise_key
from manual.cache.store import Store
from manual.render.book import Entry
from manual.render.options import RenderOptions


class Fragments:
    """Those of one page or volume."""

    def __init__(self, options: RenderOptions, name: str) -> None:
        self._options = options.language, options.edition
        self._store = Store(options.cache, f"render/{options.language}-{options.edition}-{name}", spare=0)
        self._keys: dict[str, str] = {}

    @staticmethod
    def of(options: RenderOptions, name: str) -> Fragments | None:
        """None under a user's templates, which can print anything anywhere."""
        return Fragments(options, name) if options.cache and not options.templates else None

    def key(self, entry: Entry, context: object) -> str:
        if entry.anchor not in self._keys:
            place = entry.anchor, [card.number for card in entry.errata], self._options
            self._keys[entry.anchor] = exercise_key(entry.exercise, entry.text.document.text, place)
        return content_key(self._keys[entry.anchor], context)

    def get(self, key: str) -> str | None:
        markup = self._store.get(key)
        return None if markup is None else markup.decode()

    def put(self, key: str, markup: str) -> None:
        self._store.put(key, markup.encode())

    def save(self) -> None:
        self._store.save()
