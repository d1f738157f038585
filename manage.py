#!/usr/bin/env python
from chesssite.__main__ import main

if __name__ == "__main__":
    main()
