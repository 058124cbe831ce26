"""What surrounds the panes: their layout, the menus, notices, opening dialogs, and unexpected errors."""
