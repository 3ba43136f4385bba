<?xml version="1.0" encoding="UTF-8"?>
<!--
  A desktop file that named application/json itself would outrank every text editor, and one that named application/pdf
  would outrank some viewers. So Grimsheet names a type of its own, which these types get as their last parent.
  text/plain is repeated before it, to keep editors ahead.
-->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-grimsheet-importable">
    <comment>File that Grimsheet can import</comment>
  </mime-type>
  <mime-type type="application/json">
    <sub-class-of type="text/plain"/>
    <sub-class-of type="application/x-grimsheet-importable"/>
  </mime-type>
  <mime-type type="application/pdf">
    <sub-class-of type="application/x-grimsheet-importable"/>
  </mime-type>
  <mime-type type="application/toml">
    <sub-class-of type="text/plain"/>
    <sub-class-of type="application/x-grimsheet-importable"/>
  </mime-type>
  <mime-type type="text/csv">
    <sub-class-of type="text/plain"/>
    <sub-class-of type="application/x-grimsheet-importable"/>
  </mime-type>
  <mime-type type="text/tab-separated-values">
    <sub-class-of type="text/plain"/>
    <sub-class-of type="application/x-grimsheet-importable"/>
  </mime-type>
  <mime-type type="text/markdown">
    <sub-class-of type="text/plain"/>
    <sub-class-of type="application/x-grimsheet-importable"/>
  </mime-type>
  <mime-type type="application/vnd.ms-excel">
    <sub-class-of type="application/x-grimsheet-importable"/>
  </mime-type>
  <mime-type type="application/vnd.oasis.opendocument.spreadsheet">
    <sub-class-of type="application/x-grimsheet-importable"/>
  </mime-type>
  <mime-type type="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet">
    <sub-class-of type="application/x-grimsheet-importable"/>
  </mime-type>
</mime-info>
