import type { PinnedPackage } from './downloads';

export interface CorpusSource extends PinnedPackage {
  /** Thousands of word pieces to take at most, so that no source dominates. */
  cap: number;
  /** Globs of the files to read; default all. */
  include?: string[];
  /** It is an application, whose names, messages and test titles are read too. */
  code?: boolean;
}

type SourceRow = [name: string, version: string, cap: number, include?: string[]];

const SPHINX_SOURCES = ['**/_sources/**'];

// None of the benchmark's packages may be listed here.
const DEBIAN: SourceRow[] = [
  ['golang-1.19-src', '1.19.8-2', 550, ['**/*.go']],
  ['golang-github-docker-docker-dev', '20.10.24+dfsg1-1+deb12u1', 250],
  ['golang-google-grpc-dev', '1.33.3-2', 170],
  ['libpython3.11-stdlib', '3.11.2-6+deb12u8', 300, ['**/*.py']],
  ['python3-django', '3:3.2.25-0+deb12u3', 200, ['**/*.py']],
  ['python3-sqlalchemy', '1.4.46+ds1-1', 170],
  ['python3-twisted', '22.4.0-4+deb12u1', 300],
  ['python3-tornado', '6.2.0-3+deb12u4', 90],
  ['python3-paramiko', '2.12.0-2', 50],
  ['python3-sklearn', '1.2.1+dfsg-1', 120, ['**/*.py']],
  [
    'rust-src',
    '1.63.0+dfsg1-2',
    600,
    ['**/library/{std,core,alloc}/src/**', '**/src/doc/{book,nomicon}/src/**', '**/rustc-dev-guide/src/**'],
  ],
  ['librust-clap-dev', '4.0.32-1', 40],
  ['librust-regex-dev', '1.7.1-1', 40],
  ['librust-hyper-dev', '0.14.19-1', 40],
  ['librust-rayon-dev', '1.6.1-1', 40],
  ['libruby3.1', '3.1.2-7+deb12u1', 200, ['**/*.rb']],
  ['postgresql-server-dev-15', '15.18-0+deb12u1', 170, ['**/*.h']],
  ['postgresql-doc-15', '15.18-0+deb12u1', 400, ['**/*.html']],
  ['python-django-doc', '3:3.2.25-0+deb12u3', 400, ['**/html/{topics,howto,ref,intro,internals}/**/*.html']],
  ['python-celery-doc', '5.2.6-5', 120, SPHINX_SOURCES],
  ['python-flask-doc', '2.2.2-3', 70, SPHINX_SOURCES],
  ['python-pytest-doc', '7.2.1-2', 100, SPHINX_SOURCES],
  [
    'linux-doc-6.1',
    '6.1.170-3',
    400,
    ['**/_sources/{admin-guide,core-api,process,networking,filesystems,locking,security,dev-tools}/**'],
  ],
  ['nodejs-doc', '18.20.4+dfsg-1~deb12u2', 350, ['**/api/*.html']],
  ['docker-doc', '20.10.24+dfsg1-1+deb12u1', 40, ['**/*.md']],
];

const NPM: SourceRow[] = [
  ['eslint', '9.39.5', 130],
  ['webpack', '5.97.1', 80],
  ['rxjs', '7.8.1', 70, ['src/**']],
  ['mongoose', '8.9.2', 100, ['lib/**', '*.md']],
  ['npm', '10.9.2', 140, ['docs/content/**', 'lib/**']],
  ['@aws-sdk/client-s3', '3.717.0', 80, ['dist-types/**']],
  ['kafkajs', '2.2.4', 20],
  ['playwright-core', '1.49.1', 80],
  ['@types/vscode', '1.99.1', 90],
];

// Of these, only the passages with written queries are taken.
const DEBIAN_APPLICATIONS: SourceRow[] = [
  ['redmine', '5.0.4-5+deb12u1', 0, ['**/{app,lib}/**/*.rb']],
  ['vagrant', '2.3.4+dfsg-1+deb12u1', 0, ['**/*.rb']],
  ['mailman3', '3.3.8-2~deb12u2', 0, ['**/*.py']],
  ['python3-keystone', '2:22.0.2-0+deb12u6', 0, ['**/*.py']],
  ['deluge-common', '2.0.3-4', 0, ['**/*.py']],
  ['beets', '1.6.0-4+deb12u1', 0, ['**/*.py']],
  ['gajim', '1.7.3-2', 0, ['**/*.py']],
  ['lava-server', '2023.01-2', 0, ['**/*.py']],
  ['roundcube-core', '1.6.5+dfsg-1+deb12u14', 0, ['**/program/{actions,include,lib}/**/*.php']],
  ['mediawiki', '1:1.39.17-1+deb12u2', 0, ['**/{auth,jobqueue,mail,session,specials,upload,user}/**/*.php']],
  ['golang-github-rclone-rclone-dev', '1.60.1+dfsg-2', 0, ['**/{cmd,fs,lib,vfs}/**/*.go']],
  ['golang-github-influxdb-influxdb-dev', '1.6.7~rc0-1', 0, ['**/{cmd,coordinator,monitor,services,tsdb}/**/*.go']],
  ['golang-github-smallstep-certificates-dev', '0.19.0-1', 0, ['**/*.go']],
  ['librust-cargo-dev', '0.66.0-1', 0, ['**/*.rs']],
];

const NPM_APPLICATIONS: SourceRow[] = [
  ['ghost', '6.65.0', 0, ['core/{server,frontend}/**/*.js']],
  ['matrix-react-sdk', '3.114.0', 0, ['src/**/*.{ts,tsx}']],
  ['apostrophe', '4.32.2', 0, ['{lib,modules,test}/**/*.{js,vue}']],
  ['decap-cms-core', '3.19.1', 0, ['src/**']],
  ['nodebb', '1.4.0', 0, ['{src,test}/**/*.js']],
  ['pm2', '7.0.4', 0, ['lib/**/*.js']],
];

function sourcesOf(registry: PinnedPackage['registry'], rows: SourceRow[], code = false): CorpusSource[] {
  return rows.map(([name, version, cap, include]) => ({ registry, name, version, cap, include, code }));
}

/** What the teacher reads. */
export const CORPUS_SOURCES = [...sourcesOf('debian', DEBIAN), ...sourcesOf('npm', NPM)];

export const APPLICATION_SOURCES = [
  ...sourcesOf('debian', DEBIAN_APPLICATIONS, true),
  ...sourcesOf('npm', NPM_APPLICATIONS, true),
];

export const ALL_SOURCES = [...CORPUS_SOURCES, ...APPLICATION_SOURCES];
