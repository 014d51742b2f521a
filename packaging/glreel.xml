<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-glreel">
    <comment>glreel trace</comment>
    <icon name="glreel"/>
    <glob pattern="*.reel"/>
    <magic>
      <match type="string" offset="0" value="\x89GLREEL\n"/>
    </magic>
  </mime-type>
</mime-info>
