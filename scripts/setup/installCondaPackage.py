"""Usage: installCondaPackage.py SPEC DIR. Does what `micromamba create` does, with conda's own py-rattler."""

import asyncio
import sys

from rattler import VirtualPackage, install, solve


async def main(spec, prefix):
    records = await solve(["conda-forge"], [spec], virtual_packages=VirtualPackage.detect())
    await install(records, prefix, show_progress=False)


asyncio.run(main(*sys.argv[1:]))
