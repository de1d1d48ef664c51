import type { Document } from '../blocks';
import { readPage } from './markdown';

export default function readMdx(text: string): Document {
  return readPage(text, true);
}
