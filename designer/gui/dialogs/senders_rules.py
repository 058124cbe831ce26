"""Shows where the rules that a shared weapon came with differ from the user's, and asks whose to use."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QTreeWidgetItem

from designer.core.design import Design
from designer.core.errors import InvalidInput
from designer.core.game import Game
from designer.core.notation import Notation
from designer.core.numbers import plain
from designer.core.rules import Change, Overlay
from designer.gui.dialogs.frame import Dialog, listing
from designer.gui.dialogs.impact import ImpactList
from designer.gui.widgets.boxes import column, row
from designer.gui.widgets.chip import button
from designer.gui.widgets.text import label
from designer.storage.games import Games, load_game
from designer.storage.senders_rules import adopted_overlay

if TYPE_CHECKING:
    from designer.gui.window import Window


def dialog(window: "Window", designs: Sequence[Design]) -> Dialog | None:
    session = window.session
    try:
        proposed = _agreed(designs, session.games)
    except InvalidInput as invalid:
        session.notices.report([f"The sender's rules cannot be added to yours: {invalid}"])
        return None
    changes = [
        change for system, game in proposed.items() for change in session.games[system].rules.changes_to(game.rules)
    ]
    if not changes:
        session.notices.tell("The sender's rules for this weapon are the same as yours.")
        return None
    return SendersRulesDialog(window, designs, proposed, changes)


def _agreed(designs: Sequence[Design], games: Games, parts_only: bool = False) -> dict[str, Game]:
    agreed: dict[str, Game] = {}
    for design in designs:
        game = agreed.get(design.system) or games[design.system]
        overlay = adopted_overlay(design, game)
        agreed[design.system] = load_game(design.system, plain(_new_parts(overlay, game) if parts_only else overlay))
    return agreed


def _new_parts(theirs: Overlay, game: Game) -> Overlay:
    """Our house rules, and the rows of theirs that we lack altogether."""
    overlay = dict(game.rules.overlay)
    for key, table in game.rules.tables.items():
        if table.noun and (
            new := {row: cells for row, cells in theirs.get(key, {}).items() if row not in game.rules.rows[key]}
        ):
            overlay[key] = {**overlay.get(key, {}), **new}
    return overlay


class SendersRulesDialog(Dialog):
    def __init__(
        self, window: "Window", designs: Sequence[Design], proposed: dict[str, Game], changes: list[Change]
    ) -> None:
        super().__init__(window, "senders-rules", "The sender's rules differ", 760, 520)
        self._session, self._designs = window.session, designs
        what = designs[0].name if len(designs) == 1 else f"Each of these {len(designs):,} weapons"
        said = f"{what} is in your armoury, worked out by your rules. It was built under different ones:"
        self.differences = listing("rule-differences", "Differences", "Rule", "Figure", "Yours", "The sender's")
        notation = self._session.preferences.notation
        for change in changes:
            figure = change.table.columns.fields[change.column].label
            sides = (_show(change, value, notation) for value in (change.before, change.after))
            QTreeWidgetItem(self.differences, [change.row_name, figure, *sides])
        for place, width in enumerate((190, 190, 150)):
            self.differences.setColumnWidth(place, width)
        self.impact = ImpactList(self._session)
        self.impact.weigh(proposed)
        self._fault = label(wrap=True, bold=True)
        keep = button(
            "keep-rules", "Keep my rules", self.reject, "You can change your mind from the weapon's game menu.", True
        )
        adopt = button(
            "adopt-rules", "Use the sender's rules", self._adopt, "Changes your house rules; Undo takes it back."
        )
        only = button(
            "adopt-parts", "Add only the new parts", partial(self._adopt, True), "None of your figures change."
        )
        partly = [only] if len({change.before is None for change in changes}) > 1 else []
        self.setLayout(
            column(
                label(said, wrap=True),
                (self.differences, 3),
                (self.impact, 2),
                row((self._fault, 1), adopt, *partly, keep),
                margin=10,
            )
        )
        keep.setFocus()

    def _adopt(self, parts_only: bool = False) -> None:
        """On top of the rules as they are now: the file may have been edited while this was open."""
        session = self._session
        session.read_house_rules()
        try:
            session.set_house_rules(
                {key: game.rules.overlay for key, game in _agreed(self._designs, session.games, parts_only).items()}
            )
        except InvalidInput as invalid:
            self._fault.setText(str(invalid))
        else:
            self.accept()


def _show(change: Change, value: Any, notation: Notation) -> str:
    return "not in these rules" if value is None else change.table.columns.fields[change.column].show(value, notation)
