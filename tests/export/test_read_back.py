"""Each structured format, read by a parser that is not ours."""

import csv
import io
import json
import re

import bbcode
import html5lib
import pytest
import yaml
from markdown_it import MarkdownIt
from product import FORMATS, PLAIN, Export, Notation, Options, decode_design, finish, render_text

from designer.export.output import save
from designer.export.writers.data import json_text
from designer.export.writers.messages import CUT

EVERYTHING = Options(full=True, game_master=True)


def render(key, *weapons, options=EVERYTHING):
    return finish(render_text(Export.of(FORMATS[key], options, weapons)))


def messages_of(key, *weapons, options=EVERYTHING):
    return render(key, *weapons, options=options).split(CUT)


def changed(weapon, **fields):
    return weapon._replace(design=weapon.design._replace(**fields))


def fragment(html):
    return html5lib.HTMLParser(strict=True, namespaceHTMLElements=False).parseFragment(html)


def words(element):
    return "".join(element.itertext())


def tags(element):
    return {each.tag.rpartition("}")[2] for each in element.iter()} - {"DOCUMENT_FRAGMENT"}


def block_texts(weapon):
    block = weapon.game.block(weapon.sheet, PLAIN)
    return [entry.text for entry in block.entries + block.remarks]


def test_markdown(awkward, shown_name):
    _, front, body = render("markdown", awkward).split("---\n", 2)
    properties = yaml.safe_load(front)
    assert properties["name"] == shown_name
    assert properties["tags"] == ["weapon", awkward.game.id, "two-words", "_1911"]
    page = fragment(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(body))
    assert [words(heading) for heading in page.iter("h1")] == [shown_name]
    assert not tags(page) & {"script", "b", "code", "pre", "hr", "ol", "a"}
    for text in ("# Not a heading", "1. <script>alert(1)</script>", "```", "---", *block_texts(awkward)):
        assert text in words(page)


def test_markdown_properties_are_numbers_with_the_unit_in_the_key(carbine):
    weapon = carbine._replace(design=carbine.design._replace(name=".45"))
    properties = yaml.safe_load(render("markdown", weapon).split("---\n")[1])
    assert (properties["name"], properties["cost"], properties["mass_loaded_kg"]) == (".45", 1275, 2.3)
    imperial = yaml.safe_load(
        render("markdown", weapon, options=Options(notation=Notation("imperial", ","))).split("---\n")[1]
    )
    assert imperial["mass_loaded_lb"] == pytest.approx(2.3 / 0.45359237)


def test_web_page(awkward, shown_name):
    text = render("html", awkward, awkward)
    page = html5lib.HTMLParser(strict=True, namespaceHTMLElements=False).parse(text)
    assert [words(heading) for heading in page.iter("h2")] == [shown_name] * 2
    assert "polyline" in tags(page)
    assert not tags(page) & {"script", "link", "img", "iframe"}
    assert all(each.get("href", "#").startswith("#") for each in page.iter())
    assert "url(" not in text
    for expected in ("1. <script>alert(1)</script>", *block_texts(awkward)):
        assert expected in words(page)


def test_bbcode(awkward):
    tokens = bbcode.Parser().tokenize(render("bbcode", awkward))
    opened, closed = ([name for kind, name, *_ in tokens if kind == wanted and name != "*"] for wanted in (1, 2))
    assert sorted(opened) == sorted(closed)
    assert set(opened) <= {"b", "i", "u", "list", "code"}
    data = "".join(text for kind, *_, text in tokens if kind == bbcode.Parser.TOKEN_DATA)
    assert "[" not in data
    assert "<b>R&D</b>" in data


def test_csv(awkward, shown_name, carbine, tmp_path):
    finish(save(Export.of(FORMATS["csv"], EVERYTHING, [awkward, carbine]), tmp_path / "out.csv"))
    data = (tmp_path / "out.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    first, second = csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""), strict=True)
    assert first["name"] == "'" + shown_name
    assert first["notes"].startswith("'@SECRET\n\n---\n")
    assert (second["cost"], second["mass_loaded_kg"], second["auto-1.perception_dc"]) == ("1275", "2.3", "-12")
    assert all(re.fullmatch(r"-[\d.]+", cell) for cell in first.values() if cell.startswith(tuple("=+-@")))


def test_csv_with_a_decimal_comma_has_semicolons(carbine):
    text = render("csv", carbine, options=Options(notation=Notation(decimal=",", group=".")))
    (row,) = csv.DictReader(io.StringIO(text), delimiter=";")
    assert (row["cost"], row["mass_loaded_kg"]) == ("1275", "2,3")


def test_json(awkward, carbine):
    first, second = json.loads(render("json", awkward, carbine))
    assert (first["name"], first["notes"]) == (awkward.design.name, awkward.design.notes)
    assert second["stats"]["cost"] == 1275
    assert [band["distance"] for band in second["odds"]["Semi"]] == [15, 30, 60, 120]
    compact = render("json", carbine, carbine, options=Options())
    assert compact == json_text(json.loads(compact))
    (semi, _) = json.loads(compact)[0]["roll_table"]
    assert [(band["roll"]["text"], band["roll"]["dice"]) for band in semi["bands"][:2]] == [
        ("2+", "1d6+2"),
        ("3+", "1d6+1"),
    ]
    assert list(json.loads(compact)[0]) == [
        "name",
        "system",
        "choices",
        "stats",
        "modes",
        "problems",
        "id",
        "description",
        "tags",
        "roll_table",
    ]
    assert json.loads(render("json")) == []


def test_design_file(awkward, games):
    assert decode_design(render("weapon", awkward).encode(), games) == awkward.design._replace(rules={})


def test_foundry(awkward, shown_name):
    journal = json.loads(render("foundry", awkward))
    assert (journal["name"], journal["_stats"]) == (shown_name, {"coreVersion": "12.331"})
    (page,) = journal["pages"]
    assert (page["name"], page["type"], page["text"]["format"]) == (shown_name, "text", 1)
    content = fragment(page["text"]["content"])
    assert "script" not in tags(content)
    assert "SECRET" in words(content.find("section[@class='secret']"))
    links = re.findall(r"\[\[(.*?)\]\]", words(content))
    assert re.fullmatch(r"secret-\w+", content.find("section").get("id"))
    assert len(links) > 2
    assert all(link.startswith("/r ") for link in links)
    assert words(content).count("[") == 2 * len(links)


def test_roll20(awkward):
    card, *macros, whisper = render("roll20", awkward).splitlines()
    assert whisper.startswith("/w gm &{template:default} ")
    assert [line for line in (card, *macros, whisper) if "SECRET" in line] == [whisper]
    assert len(macros) >= 2
    for macro in (card, *macros):
        answered = re.sub(r"\?\{[^{}]+\}", "1", macro)
        rest, rolls = re.subn(r"\[\[[^\[\]?{}]+\]\]", "", answered)
        assert rolls == (macro != card)
        assert re.fullmatch(r"&\{template:default\}( \{\{[^{}\[\]|@%#?=]+=[^{}\[\]|@%#?=]*\}\})+", rest)
        labels = re.findall(r"\{\{([^=]+)=", macro)
        assert len(labels) == len(set(labels))


def test_discord_neither_pings_nor_breaks_its_code_blocks(awkward):
    notes = awkward.design.notes + "🔫" * 3000 + "\n" + "@*" * 3000 + "\nlast words"
    messages = messages_of("discord", changed(awkward, notes=notes))
    for message in messages:
        assert 0 < len(message.encode("utf-16-le")) // 2 <= 2000
        assert not re.search(r"@\w", message)
        assert message.count("`") == 3 * message.splitlines().count("```")
        assert message.count("```") % 2 == 0
    assert "".join(messages).count("🔫") == 3001
    assert "last words" in "".join(messages)


@pytest.mark.parametrize(("key", "longest", "count"), [("discord", 2000, 10), ("bbcode", 60_000, 300)])
def test_messages_are_full_and_split_between_weapons(carbine, key, longest, count):
    one = render(key, carbine, options=Options()).strip()
    messages = messages_of(key, *[carbine] * count, options=Options())
    assert len(messages) > 1
    assert all(len(message) <= longest for message in messages)
    assert all(len(message) + len(one) + 3 > longest for message in messages[:-1])
    assert "\n\n".join(messages).strip() == "\n\n".join([one] * count)


def test_a_weapon_too_long_for_one_post_is_split_with_its_tags_closed(carbine):
    posts = messages_of("bbcode", changed(carbine, notes="q" * 100_000))
    assert all(len(post) <= 60_000 and post.count("[code]") == post.count("[/code]") for post in posts)
    assert "".join(posts).count("qqqq") == 25_000


@pytest.mark.parametrize(
    "url", ["https://example.org/a_b_c", "http://example.org/Gun_(old)?x=~1&y=2#top", "https://example.org/@me/a*b"]
)
def test_urls_are_left_as_they_are(carbine, url):
    weapon = changed(carbine, description=f"See_it at {url}.")
    assert f"See\\_it at {url}." in render("discord", weapon)
    body = render("markdown", weapon).split("---\n", 2)[2]
    assert [link.get("href") for link in fragment(MarkdownIt("commonmark").render(body)).iter("a")] == [url]


def test_a_url_cannot_ping(carbine):
    assert "@everyone" not in render("discord", changed(carbine, notes="https://example.org/@everyone"))


def name_cell(weapon, name):
    (row,) = csv.DictReader(io.StringIO(render("csv", changed(weapon, name=name))))
    return row["name"]


@pytest.mark.parametrize(
    "name",
    [
        ".45",
        "5.56",
        "1911",
        "007",
        "7,62",
        "1-2",
        "30-06",
        "5/10/20",
        "30e1",
        "1E+3",
        "50%",
        "$5",
        "(5)",
        "3:10",
        "1 1/2",
    ],
)
def test_text_that_looks_like_a_number_stays_text(carbine, name):
    assert name_cell(carbine, name) == f"'{name}"


@pytest.mark.parametrize("name", ["Mar 7", "7-May", "March 1911", "9 pm", "2027-01-02T10:00", "TRUE", "#N/A"])
def test_text_that_looks_like_a_date_or_a_constant_stays_text(carbine, name):
    assert name_cell(carbine, name) == f"'{name}"


@pytest.mark.parametrize("name", ["1d6+10", "2/L", "9mm", ".45 ACP", "M4", "Mark 7", "May", "E1", "#1"])
def test_text_that_no_spreadsheet_converts_is_left_alone(carbine, name):
    assert name_cell(carbine, name) == name
