/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Rings that spread from a point, as on a pond",
  "INPUTS": [
    {"NAME": "inputImage", "TYPE": "image"},
    {"NAME": "strength", "TYPE": "float", "DEFAULT": 0.01, "MIN": 0.0, "MAX": 0.1},
    {"NAME": "centre", "TYPE": "point2D", "DEFAULT": [0.5, 0.5]}
  ]
}*/

void main() {
  vec2 away = (isf_FragNormCoord - centre) * RENDERSIZE / RENDERSIZE.y;
  float wave = sin(60.0 * length(away) - 6.0 * TIME);
  gl_FragColor = IMG_NORM_PIXEL(inputImage, isf_FragNormCoord + 4.0 * strength * wave * away);
}
