// Import this before any other use of TF.js in training: it makes tfjs-node the backend.
import { loadTensorflowNode } from '../../../model/backends/tensorflowNode';

// The operations are small, so handing them to other threads costs more than it saves.
for (const name of ['TF_NUM_INTRAOP_THREADS', 'TF_NUM_INTEROP_THREADS', 'OMP_NUM_THREADS']) process.env[name] ??= '1';
loadTensorflowNode();
