#!/usr/bin/env python
"""The same command as the installed `carrom`."""

from carrom_site.cli import main

if __name__ == "__main__":
    main()
