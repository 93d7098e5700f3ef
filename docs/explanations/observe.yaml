- errorCode: nothing-to-record
  documentation: >-
    `--record-errors-scan` names the code whose errors pytest records. Its value is not a file or
    folder, seen from where pytest was started, and no package of that name is installed.
  solutions:
    - Give the package's folder, such as `src/mypackage`, or the name by which it is imported.
    - Leave the option out to record the code under pytest's rootdir.
  tags: [recording]
  provenance: {author: model}
