import type { Features } from '../features.js';
import { progressOperations } from './progress-operations.js';
import { reviewOperations } from './review-operations.js';
import { sittingOperations } from './sitting-operations.js';

export function practiceOperations(features: Features) {
  return { ...sittingOperations(features), ...reviewOperations(features), ...progressOperations(features) };
}
