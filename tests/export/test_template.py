from xml.etree import ElementTree

import html5lib
import pytest

from designer.core.errors import InvalidInput
from designer.export import sandbox
from designer.export.formats import FORMATS
from designer.export.options import Options
from designer.core.work import finish
from designer.export import output
from designer.export.export import Export
from designer.storage.bundled import resource

TEMPLATE = FORMATS["template"]


@pytest.fixture
def fill(tmp_path, carbine):
    def fill(source, name="mine.txt", weapon=carbine, progress=None):
        path = tmp_path / name
        path.write_bytes(source if isinstance(source, bytes) else source.encode())
        return render_text(TEMPLATE, [weapon], Options(game_master=True, template=path), progress)

    return fill


def test_the_example(awkward, shown_name):
    options = Options(full=True, game_master=True, template=resource("templates", "handout.html.j2"))
    text = render_text(TEMPLATE, [awkward], options).lstrip()
    page = html5lib.HTMLParser(strict=True, namespaceHTMLElements=False).parse(text)
    assert page.find(".//h2").text == shown_name
    assert TEMPLATE.suffix_for(options) == ".html"


def test_only_markup_is_escaped(fill, awkward, shown_name):
    source = "{% for w in weapons %}<a name='{{ w.name }}'>{{ w.notes ~ w.name }}</a>{% endfor %}"
    element = ElementTree.fromstring(fill(source, "list.XML.j2", awkward))
    assert element.get("name") == shown_name
    assert "<script>" in element.text
    assert fill("{{ weapons[0].name }}", weapon=awkward) == shown_name


def test_everyday_jinja_works(fill):
    source = (
        "\ufeff{% macro line(w) %}{{ w.name.upper() | center(9) }}{{ '%.1f' % w.stats.mass_loaded }}{% endmacro %}\r\n"
        "{% for w in weapons | selectattr('stats.cost', 'gt', 1200) %}\r\n"
        "{{ line(w) }} {{ w.shown.cost }} {{ w.entries[:2] | map(attribute='label') | join('+') }} {{ loop.last }}\r\n"
        "{% for key, mode in w.modes.items() %}{{ key }}={{ mode.recoil * 2 }};{% endfor %}{% endfor %}"
    )
    assert fill(source) == " CARBINE 2.3 $1,275 Cost+Mass True\nsemi=6;auto-1=12;"


DOUBLING = "{% set n = namespace(x='ab') %}{% for i in range(60) %}@{% endfor %}{{ n.x }}"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("{% for w in weapons %}", "endfor"),
        ("{{ weapons[0].nmae }}", "nmae"),
        ("{{ 1 | nonesuch }}", "nonesuch"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{{ weapons.__class__.__mro__ }}", "unsafe"),
        ("{{ 'a'.ljust(10 ** 7) }}", "unsafe"),
        ("{{ '{:10000000}'.format(1) }}", "unsafe"),
        ("{% include 'other.txt' %}", "cannot include"),
        ("{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}", "calls itself"),
        ("{% set r = range(99999) %}{% for a in r %}{% for b in r %}{% endfor %}{% endfor %}", "runs for longer"),
        ("{% set t = 'a' * 9999 %}{% for a in range(99999) %}{{ t }}{% endfor %}", "characters"),
        ("{{ 'a' * 10 ** 7 }}", "characters"),
        ("{{ 9 ** 99999 }}", "too large"),
        ("{{ 'a' | center(10000000) }}", "above the limit"),
        ("{{ '%10000000s' | format(1) }}", "too wide"),
        ("{{ range(9999) | map('string') | join('a' * 9999) }}", "characters"),
        (DOUBLING.replace("@", "{% set n.x = n.x ~ n.x %}"), "characters"),
        (DOUBLING.replace("@", "{% set n.x = n.x + n.x %}"), "characters"),
        (DOUBLING.replace("@", "{% set n.x = [n.x, n.x] %}"), "limit"),
        (DOUBLING.replace("@", "{% set n.x %}{{ n.x }}{{ n.x }}{% endset %}"), "characters"),
    ],
)
def test_a_bad_or_runaway_template_is_refused_with_its_line(fill, monkeypatch, source, cause):
    monkeypatch.setattr(sandbox, "SECONDS", 0.1)
    with pytest.raises(InvalidInput, match=rf"mine\.txt: line 2: .*{cause}"):
        fill("first line\n" + source)


def test_a_template_that_cannot_be_read(fill, carbine, tmp_path):
    with pytest.raises(InvalidInput, match="not UTF-8"):
        fill(b"Gr\xf6\xdfe")
    with pytest.raises(InvalidInput, match=r"gone\.txt: cannot be read"):
        render_text(TEMPLATE, [carbine], Options(template=tmp_path / "gone.txt"))
    with pytest.raises(InvalidInput, match="Choose a template"):
        render_text(TEMPLATE, [carbine], Options())


def test_a_running_template_can_be_cancelled(fill):
    calls = []

    def progress(done, total):
        calls.append(done)
        if calls.count(1) > 2:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        fill("{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}", progress=progress)


def render_text(format, weapons, options, progress=None):
    return finish(output.render_text(Export.of(format, options, weapons)))
