"""The volumes of a large PDF as one file, with the links and the bookmarks that cross between them."""

from collections.abc import Mapping
from io import BytesIO

from pikepdf import Array, Dictionary, Name, OutlineItem, Pdf

from manual.render.job import Job

_SCHEME = "manual:"  # style.typ writes each link between volumes as a URL


def join(job: Job, front: bytes, volumes: list[bytes], places: Mapping[str, tuple[int, float]]) -> bytes:
    whole = Pdf.open(BytesIO(front))
    before = len(whole.pages)
    sources = [Pdf.open(BytesIO(volume)) for volume in volumes]  # open until their pages are written
    for source in sources:
        whole.pages.extend(source.pages)
    pages = list(whole.pages)

    def at(anchor: str) -> Array:
        number, y = places[anchor]
        page = pages[before + number - 1]
        return Array([page.obj, Name.XYZ, 0, float(page.mediabox[3]) - y + 10, 0])

    for link in (link for page in pages for link in page.obj.get(Name.Annots, Array()).as_list()):
        if (url := str(link.get(Name.A, Dictionary()).get(Name.URI, ""))).startswith(_SCHEME):
            del link.A
            link.Dest = at(url.removeprefix(_SCHEME))

    with whole.open_outline() as outline:
        for part in job.book.parts:
            outline.root.append(text := OutlineItem(part.title, at(part.anchor)))
            text.is_closed = True
            for chapter in part.chapters:
                holder = text
                if chapter.title:
                    text.children.append(holder := OutlineItem(chapter.title, at(chapter.anchor)))
                holder.children += [OutlineItem(e.name, at(e.anchor)) for e in chapter.entries if e.has_head]
        for name in ("appendix", "index"):
            if name in places:
                outline.root.append(OutlineItem(job.theme.labels[name], at(name)))
    whole.Root.PageLabels = Dictionary(Nums=[0, Dictionary(S=Name.r), before, Dictionary(S=Name.D)])
    whole.save(joined := BytesIO(), deterministic_id=True)
    return joined.getvalue()
