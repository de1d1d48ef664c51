// Import this before any other use of TF.js in training: it makes tfjs-node the backend.
import { loadTensorflowNode } from '../../model/backends/tensorflowNode';

loadTensorflowNode();
