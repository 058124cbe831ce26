#!/bin/sh
# Adds Weapon Designer to this user's menu and commands, and opens .weapon and .loadout files with it.
# The program stays in this folder. `install.sh --remove` undoes it all, and leaves your weapons alone.
set -eu

here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
link=$HOME/.local/bin/weapon-designer
entry=$data/applications/weapon-designer.desktop
icon=$data/icons/hicolor/scalable/apps/weapon-designer.svg
type=$data/mime/packages/weapon-designer.xml

add() {
    mkdir -p "${link%/*}" "${entry%/*}" "${icon%/*}" "${type%/*}"
    cp "$here/desktop/weapon-designer.svg" "$icon"
    cp "$here/desktop/weapon-designer.xml" "$type"
    # A desktop entry escapes twice, once as a string and once as a command line.
    program=$(printf '%s' "$here/weapon-designer" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
    {
        grep -v '^Exec=' "$here/desktop/weapon-designer.desktop"
        # Desktops look for the first word before they unescape it, so that cannot be the path.
        printf 'Exec=env "%s" %%F\n' "$program"
    } >"$entry"
    if [ -e "$link" ] && ! link_is_ours; then
        echo "$link is another copy's, and was left alone."
    else
        ln -sf "$here/weapon-designer" "$link"
    fi
    echo "Weapon Designer is in your menu. If you move this folder, run this again."
}

remove() {
    rm -f "$entry" "$icon" "$type"
    if link_is_ours; then rm "$link"; fi
    echo "Weapon Designer is out of your menu, and you can delete this folder. Your weapons are untouched."
}

# pip and pipx put their own command in the same place.
link_is_ours() {
    [ -L "$link" ] && [ -e "$(dirname "$(readlink "$link")")/desktop/weapon-designer.desktop" ]
}

refresh() {
    if command -v "$1" >/dev/null && [ -d "$2" ]; then "$1" "$2"; fi
}

case "$*" in
"") add ;;
--remove) remove ;;
*) echo "usage: install.sh [--remove]" >&2 && exit 2 ;;
esac
refresh update-mime-database "$data/mime"
refresh update-desktop-database "$data/applications"
