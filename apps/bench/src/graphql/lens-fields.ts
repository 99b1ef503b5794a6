export const LENS_FIELDS = `
  id
  origin { model cumulativeSessions }
  emotionProfile { dominantAxis meanEmotion { frustration seeking confidence fatigue flow } }`;
