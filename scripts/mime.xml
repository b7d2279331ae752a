<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-ecotone-study">
    <comment>Ecotone study</comment>
    <glob pattern="*.ecotone"/>
  </mime-type>
</mime-info>
