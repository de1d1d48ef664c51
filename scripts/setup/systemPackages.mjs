import { spawnSync } from 'node:child_process';

/** For each package manager: the commands that install, and its packages for each thing that the tests may lack. */
const MANAGERS = {
  'apt-get': {
    commands: (packages) => ['update -qq', `install -qq --yes --no-install-recommends ${packages}`],
    packages: {
      compiler: 'g++ make python3',
      pip: 'python3-pip ca-certificates',
      chromium: 'chromium fonts-dejavu-core',
    },
  },
  dnf: {
    commands: (packages) => [`install --assumeyes ${packages}`],
    packages: { compiler: 'gcc-c++ make python3', pip: 'python3-pip', chromium: 'chromium' },
  },
  pacman: {
    commands: (packages) => [`--sync --needed --noconfirm ${packages}`],
    packages: { compiler: 'gcc make python', pip: 'python-pip', chromium: 'chromium' },
  },
  // The developer tools that give macOS its git also bring a compiler and Python.
  brew: { commands: (packages) => [`install ${packages}`], packages: { micromamba: 'micromamba' } },
};

export function runs(program, ...args) {
  return spawnSync(program, [...args, '--version'], { stdio: 'ignore' }).status === 0;
}

/**
 * Has the system's package manager install `compiler`, `pip`, `micromamba` or `chromium`, if it has that. The caller
 * then checks for what it needs, since it knows best what to say if that is still missing.
 */
export function installSystemPackages(need) {
  const name = Object.keys(MANAGERS).find((manager) => runs(manager));
  const packages = MANAGERS[name]?.packages[need];
  if (!packages) return;
  const sudo = name === 'brew' || process.getuid() === 0 ? [] : ['sudo'];
  for (const command of MANAGERS[name].commands(packages)) {
    console.error(`The tests need ${need}, so this runs: ${[...sudo, name, command].join(' ')}`);
    const [program, ...args] = [...sudo, 'env', 'DEBIAN_FRONTEND=noninteractive', name, ...command.split(' ')];
    spawnSync(program, args, { stdio: ['inherit', 'ignore', 'inherit'] });
  }
}
