<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-weapon-design">
    <comment>Weapon design</comment>
    <sub-class-of type="application/json"/>
    <icon name="weapon-designer"/>
    <glob pattern="*.weapon"/>
  </mime-type>
  <mime-type type="application/x-weapon-loadout">
    <comment>Weapon loadout</comment>
    <sub-class-of type="application/json"/>
    <icon name="weapon-designer"/>
    <glob pattern="*.loadout"/>
  </mime-type>
</mime-info>
