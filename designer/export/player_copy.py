"""The one rule for what a Player copy holds.

It has the weapon's name, description, choices and figures, for the shooter in force. It has no notes, no tags, nothing
of the target, no earlier name, and no house-rule part that the weapon does not use.
"""

from designer.core.design import Conversion, Design
from designer.core.game import TARGET, Evaluation
from designer.export.formats import Format
from designer.export.options import Options
from designer.storage.senders_rules import with_house_rules, without_unused_parts


def readers_copy(weapon: Evaluation, format: Format, options: Options) -> Evaluation:
    """The weapon as whoever gets the export may see it."""
    if not options.game_master:
        return _player_copy(weapon, options)
    if format.shown_at_the_table:
        # The format hides the notes from players, but nothing else.
        public = _player_copy(weapon, options)
        return public._replace(design=public.design._replace(notes=weapon.design.notes))
    return weapon


def design_to_send(weapon: Evaluation, options: Options) -> Design:
    """The design of a reader's copy, with the house rules that travel with it."""
    design = with_house_rules(weapon.design, weapon.game)
    return design if options.game_master else without_unused_parts(design, weapon.game)


def _player_copy(weapon: Evaluation, options: Options) -> Evaluation:
    design = weapon.design._replace(notes="")
    if not options.own_records:
        design = design._replace(tags=(), converted=_public_origin(design, options))
    weapon = weapon._replace(design=design)
    return weapon if options.keep_target else _without_target(weapon)


def _public_origin(design: Design, options: Options) -> Conversion | None:
    """The account names parts of the original, so like other workings it is only in a full export."""
    origin = design.converted
    if origin is None:
        return None
    account = origin.account if options.full else origin.excesses
    return origin._replace(name=design.name, account=account)


def _without_target(weapon: Evaluation) -> Evaluation:
    design, game, sheet = weapon
    usual_target = {field.key: field.default for field in game.situation if field.group == TARGET}
    situation = {**sheet.situation, **usual_target}
    return weapon if situation == sheet.situation else game.evaluate(design, situation)
