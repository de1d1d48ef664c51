// Assembly, shaders and descriptions of hardware, which the lexer reads.
import { raw } from '../patterns';
import { after, C_LINES, DASHES, DOUBLE, doubling, LIKE_C, SLASHES } from './parts';
import type { LanguageRow } from './row';

export const HARDWARE: LanguageRow[] = [
  {
    id: 'asm',
    extensions: '.asm .s .nasm',
    syntax: { comments: [...SLASHES, '# .*'], line: raw`(?<!\S);+`, literals: LIKE_C.literals },
    lines: { function: [raw`([A-Za-z_]\w*):`, raw`TEXT [^\s(]*?(\w+)[(<]`] },
  },
  {
    id: 'wat',
    extensions: '.wat .wast',
    syntax: { line: ';;+', blocks: [['(;', ';)']], nests: true, literals: [DOUBLE] },
    lines: { function: [raw`\(func \$([\w.]+)`], value: [raw`\(global \$([\w.]+)`] },
  },
  { id: 'hlsl', extensions: '.hlsl .hlsli .fx .fxh .vsh .psh .cginc .compute', syntax: LIKE_C, lines: C_LINES },
  { id: 'glsl', extensions: '.glsl .vert .frag .geom .comp .tesc .tese .metal', syntax: LIKE_C, lines: C_LINES },
  { id: 'shaderlab', extensions: '.shader', syntax: LIKE_C, lines: C_LINES },
  {
    id: 'wgsl',
    extensions: '.wgsl',
    syntax: { ...LIKE_C, nests: true },
    lines: { type: [after('struct')], function: [after('fn')], value: [after('const|override')] },
  },
  {
    id: 'verilog',
    extensions: '.v .vh .sv .svh',
    syntax: { comments: SLASHES, literals: [DOUBLE] },
    lines: {
      type: [after('module|interface|class|package')],
      function: [raw`(?:function|task) .*?(\w+) *[(;]`],
      value: [raw`(?:parameter|localparam) .*?(\w+) *=`],
    },
  },
  {
    id: 'vhdl',
    extensions: '.vhd .vhdl',
    syntax: { comments: [DASHES], literals: [doubling('"'), "'.'"] },
    lines: {
      type: [raw`(?:entity|architecture|package|type) (\w+)`],
      function: [`(?!end )${after('function|procedure')}`, raw`(\w+) *: *process\b`],
      value: [after('constant|signal')],
      ignoresCase: true,
    },
  },
];
