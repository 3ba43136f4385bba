# The Python that goes into the packages. Other builds come with an older SQLite, or take the system's.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - libsqlite>=3.53
  - pip
