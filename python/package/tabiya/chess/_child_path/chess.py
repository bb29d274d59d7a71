"""What `import chess` finds in a process that `multiprocessing` starts after `install()`."""

import tabiya.chess

tabiya.chess.install()
