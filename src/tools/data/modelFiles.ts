export interface PinnedModel {
  commit: string;
  /** The SHA-256 of each file that is used. */
  files: Record<string, string>;
}

/** The teacher and the benchmark's peers, by their repositories on the Hugging Face hub. */
export const PINNED_MODELS: Record<string, PinnedModel> = {
  'Xenova/all-MiniLM-L6-v2': {
    commit: '751bff37182d3f1213fa05d7196b954e230abad9',
    files: {
      'onnx/model_quantized.onnx': 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
      'tokenizer.json': 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
      'tokenizer_config.json': '9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3',
      'vocab.txt': '07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3',
    },
  },
  'cross-encoder/ms-marco-MiniLM-L6-v2': {
    commit: '233902d25c440f23af6f7d6e94d2946bac0bee0a',
    files: {
      'onnx/model.onnx': '5d3e70fd0c9ff14b9b5169a51e957b7a9c74897afd0a35ce4bd318150c1d4d4a',
      'tokenizer.json': 'd241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66',
      'tokenizer_config.json': 'a5c2e5a7b1a29a0702cd28c08a399b5ecc110c263009d17f7e3b415f25905fd8',
    },
  },
};
