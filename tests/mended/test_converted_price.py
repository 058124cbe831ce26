"""Only a conversion's account has a price, so an export that leaves that out shows none."""

import json

from designer.cli import main


def test_a_price_past_the_other_games_limit_is_not_in_the_notice(tmp_path, capsys):
    choices = {"calibre": "class-27", "attachments": [{"name": "Gilding", "cost": 100_000_000}]}
    start = tmp_path / "Gun.weapon"
    start.write_text(json.dumps({"format": 2, "system": "semiautomagic", "name": "Gun", "choices": choices}))
    assert main(["convert", str(start), "--to", "msf-high"]) == 0
    notices = capsys.readouterr().err
    assert "Cost" in notices and "$" not in notices
