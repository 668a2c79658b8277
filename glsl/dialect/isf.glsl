#define isf_FragNormCoord gpgpu_place
#define vv_FragNormCoord gpgpu_place
#define isf_vertShaderInit gpgpu_cover
#define vv_vertShaderInit gpgpu_cover
#define IMG_SIZE(size, image) size
#define IMG_PIXEL(size, image, at) texture2D(image, (at) / size)
#define IMG_NORM_PIXEL(image, at) texture2D(image, at)
#define IMG_THIS_PIXEL(image) texture2D(image, gpgpu_place)
#define IMG_THIS_NORM_PIXEL(image) texture2D(image, gpgpu_place)
