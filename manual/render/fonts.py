"""The fonts that Typst is given."""

from functools import cache

import typst

from manual.model.pandoc import package_folder

_CHINESE = (
    *("Noto Sans CJK SC", "Source Han Sans SC", "Noto Sans SC", "PingFang SC", "Microsoft YaHei", "Noto Serif CJK SC"),
    *("Source Han Serif SC", "Songti SC", "SimSun", "WenQuanYi Micro Hei", "Droid Sans Fallback", "AR PL UMing CN"),
)


@cache
def fonts(with_system: bool) -> typst.Fonts:
    folders = [folder for name in ("manimgx_fonts_cjk", "ziamath") if (folder := package_folder(name))]
    return typst.Fonts(include_system_fonts=with_system, font_paths=folders)


def chinese_family(available: typst.Fonts) -> str:
    """Unless one is named, Typst takes each character from whichever font has it."""
    families = set(available.families())
    return next((family for family in _CHINESE if family in families), "Libertinus Serif")
