"""GL's state variables, after the state tables of the GL 4.6 compatibility profile.

A row holds the attribute groups that save the variables, the commands that set all of them (none where the
arguments choose the variable), and the variables. A variable is a kind, a name without GL_, and after a star the number
of its values.
"""

KINDS = {
    "c": "capability",
    "b": "boolean",
    "e": "enumerant",
    "z": "operand",
    "i": "integer",
    "f": "real",
    "n": "object",
}

Row = tuple[str, str, str]


def each(template: str, choices: str) -> str:
    return " ".join(template.format(choice) for choice in choices.split(","))


def stencil(names: str) -> str:
    return f"{names.format('')} {names.format('BACK_')}"


EIGHT = "0,1,2,3,4,5,6,7"
MAPS = "VERTEX_3,VERTEX_4,COLOR_4,NORMAL,TEXTURE_COORD_1,TEXTURE_COORD_2,TEXTURE_COORD_3,TEXTURE_COORD_4"
STORAGE = "ALIGNMENT,ROW_LENGTH,IMAGE_HEIGHT,SKIP_PIXELS,SKIP_ROWS,SKIP_IMAGES"
CHANNELS = "RED,GREEN,BLUE,ALPHA,DEPTH"

CONTEXT: list[Row] = [
    ("DEPTH_BUFFER ENABLE", "", "c:DEPTH_TEST"),
    ("DEPTH_BUFFER", "DepthFunc", "e:DEPTH_FUNC"),
    ("DEPTH_BUFFER", "DepthMask", "b:DEPTH_WRITEMASK"),
    ("DEPTH_BUFFER", "ClearDepth[fx]?", "f:DEPTH_CLEAR_VALUE"),
    ("VIEWPORT", "DepthRange([fx]|Indexedf?)?", "f:DEPTH_RANGE*2"),
    ("VIEWPORT", "Viewport(Indexedfv?)?", "i:VIEWPORT*4"),
    ("TRANSFORM", "ClipControl", "e:CLIP_ORIGIN e:CLIP_DEPTH_MODE"),
    ("TRANSFORM ENABLE", "", "c:DEPTH_CLAMP c:NORMALIZE c:RESCALE_NORMAL " + each("c:CLIP_PLANE{}", "0,1,2,3,4,5")),
    ("TRANSFORM ENABLE", "", "c:CLIP_DISTANCE6 c:CLIP_DISTANCE7"),
    ("TRANSFORM", "MatrixMode", "e:MATRIX_MODE"),
    ("", "", "f:MODELVIEW_MATRIX*16 f:PROJECTION_MATRIX*16 i:MODELVIEW_STACK_DEPTH i:PROJECTION_STACK_DEPTH"),
    (
        "POLYGON ENABLE",
        "",
        "c:CULL_FACE " + each("c:POLYGON_{}", "OFFSET_FILL,OFFSET_LINE,OFFSET_POINT,SMOOTH,STIPPLE"),
    ),
    ("POLYGON", "CullFace", "e:CULL_FACE_MODE"),
    ("POLYGON", "FrontFace", "e:FRONT_FACE"),
    ("POLYGON", "PolygonMode", "e:POLYGON_MODE*2"),
    ("POLYGON", "PolygonOffset(x|Clamp)?", each("f:POLYGON_OFFSET_{}", "FACTOR,UNITS,CLAMP")),
    ("COLOR_BUFFER ENABLE", "", "c:BLEND c:ALPHA_TEST c:DITHER c:COLOR_LOGIC_OP c:FRAMEBUFFER_SRGB"),
    ("COLOR_BUFFER", "BlendFunc(Separate)?i?", each("z:BLEND_{}", "SRC_RGB,DST_RGB,SRC_ALPHA,DST_ALPHA")),
    ("COLOR_BUFFER", "BlendEquation(Separate)?i?", "e:BLEND_EQUATION_RGB e:BLEND_EQUATION_ALPHA"),
    ("COLOR_BUFFER", "BlendColor", "f:BLEND_COLOR*4"),
    ("COLOR_BUFFER", "AlphaFuncx?", "e:ALPHA_TEST_FUNC f:ALPHA_TEST_REF"),
    ("COLOR_BUFFER", "LogicOp", "e:LOGIC_OP_MODE"),
    ("COLOR_BUFFER", "ColorMaski?", "b:COLOR_WRITEMASK*4"),
    ("COLOR_BUFFER", "ClearColorx?", "f:COLOR_CLEAR_VALUE*4"),
    ("COLOR_BUFFER", "", "e:DRAW_BUFFER0 e:DRAW_BUFFER1 e:DRAW_BUFFER2 e:DRAW_BUFFER3"),
    ("PIXEL_MODE", "ReadBuffer", "e:READ_BUFFER"),
    ("ACCUM_BUFFER", "ClearAccum", "f:ACCUM_CLEAR_VALUE*4"),
    ("STENCIL_BUFFER ENABLE", "", "c:STENCIL_TEST"),
    ("STENCIL_BUFFER", "StencilFunc(Separate)?", stencil("e:STENCIL_{0}FUNC i:STENCIL_{0}REF i:STENCIL_{0}VALUE_MASK")),
    (
        "STENCIL_BUFFER",
        "StencilOp(Separate)?",
        stencil("z:STENCIL_{0}FAIL z:STENCIL_{0}PASS_DEPTH_FAIL z:STENCIL_{0}PASS_DEPTH_PASS"),
    ),
    ("STENCIL_BUFFER", "StencilMask(Separate)?", stencil("i:STENCIL_{0}WRITEMASK")),
    ("STENCIL_BUFFER", "ClearStencil", "i:STENCIL_CLEAR_VALUE"),
    ("SCISSOR ENABLE", "", "c:SCISSOR_TEST"),
    ("SCISSOR", "Scissor(Indexedv?)?", "i:SCISSOR_BOX*4"),
    ("CURRENT", "", "f:CURRENT_COLOR*4 f:CURRENT_SECONDARY_COLOR*4 f:CURRENT_NORMAL*3 f:CURRENT_FOG_COORD b:EDGE_FLAG"),
    ("CURRENT", "", "f:CURRENT_RASTER_POSITION*4 b:CURRENT_RASTER_POSITION_VALID"),
    ("LIGHTING ENABLE", "", "c:LIGHTING c:COLOR_MATERIAL " + each("c:LIGHT{}", EIGHT)),
    ("LIGHTING", "ShadeModel", "e:SHADE_MODEL"),
    ("LIGHTING", "ProvokingVertex", "e:PROVOKING_VERTEX"),
    ("LIGHTING", "ColorMaterial", "e:COLOR_MATERIAL_FACE e:COLOR_MATERIAL_PARAMETER"),
    ("LIGHTING", "", "f:LIGHT_MODEL_AMBIENT*4 b:LIGHT_MODEL_LOCAL_VIEWER b:LIGHT_MODEL_TWO_SIDE"),
    ("LIGHTING", "", "e:LIGHT_MODEL_COLOR_CONTROL"),
    ("FOG ENABLE", "", "c:FOG c:COLOR_SUM"),
    ("FOG", "", "e:FOG_MODE f:FOG_COLOR*4 f:FOG_DENSITY f:FOG_START f:FOG_END e:FOG_COORD_SRC"),
    ("POINT ENABLE", "", "c:POINT_SMOOTH c:POINT_SPRITE"),
    ("POINT", "PointSizex?", "f:POINT_SIZE"),
    ("POINT", "", "f:POINT_SIZE_MIN f:POINT_SIZE_MAX f:POINT_FADE_THRESHOLD_SIZE f:POINT_DISTANCE_ATTENUATION*3"),
    ("POINT", "", "e:POINT_SPRITE_COORD_ORIGIN"),
    ("LINE ENABLE", "", "c:LINE_SMOOTH c:LINE_STIPPLE"),
    ("LINE", "LineWidthx?", "f:LINE_WIDTH"),
    ("LINE", "LineStipple", "i:LINE_STIPPLE_REPEAT i:LINE_STIPPLE_PATTERN"),
    (
        "MULTISAMPLE ENABLE",
        "",
        "c:MULTISAMPLE " + each("c:SAMPLE_{}", "ALPHA_TO_COVERAGE,ALPHA_TO_ONE,COVERAGE,SHADING"),
    ),
    ("MULTISAMPLE", "SampleCoveragex?", "f:SAMPLE_COVERAGE_VALUE b:SAMPLE_COVERAGE_INVERT"),
    ("MULTISAMPLE", "MinSampleShading", "f:MIN_SAMPLE_SHADING_VALUE"),
    ("EVAL ENABLE", "", f"c:AUTO_NORMAL {each('c:MAP1_{}', MAPS)} {each('c:MAP2_{}', MAPS)}"),
    ("EVAL", "MapGrid1[fdx]", "i:MAP1_GRID_SEGMENTS f:MAP1_GRID_DOMAIN*2"),
    ("EVAL", "MapGrid2[fdx]", "i:MAP2_GRID_SEGMENTS*2 f:MAP2_GRID_DOMAIN*4"),
    ("ENABLE", "", "c:PROGRAM_POINT_SIZE c:TEXTURE_CUBE_MAP_SEAMLESS c:VERTEX_PROGRAM_ARB c:FRAGMENT_PROGRAM_ARB"),
    ("ENABLE", "", "c:VERTEX_PROGRAM_TWO_SIDE"),
    ("", "", "c:RASTERIZER_DISCARD c:SAMPLE_MASK c:PRIMITIVE_RESTART c:PRIMITIVE_RESTART_FIXED_INDEX i:PATCH_VERTICES"),
    ("", "PrimitiveRestartIndex", "i:PRIMITIVE_RESTART_INDEX"),
    ("HINT", "", each("e:{}_HINT", "PERSPECTIVE_CORRECTION,POINT_SMOOTH,LINE_SMOOTH,POLYGON_SMOOTH,FOG")),
    ("HINT", "", each("e:{}_HINT", "GENERATE_MIPMAP,TEXTURE_COMPRESSION,FRAGMENT_SHADER_DERIVATIVE")),
    ("PIXEL_MODE", "PixelZoom", "f:ZOOM_X f:ZOOM_Y"),
    ("PIXEL_MODE", "", f"b:MAP_COLOR b:MAP_STENCIL {each('f:{}_SCALE', CHANNELS)} {each('f:{}_BIAS', CHANNELS)}"),
    ("CLIENT_PIXEL_STORE", "", f"{each('i:UNPACK_{}', STORAGE)} {each('i:PACK_{}', STORAGE)}"),
    ("CLIENT_PIXEL_STORE", "", each("b:{0}_SWAP_BYTES b:{0}_LSB_FIRST n:PIXEL_{0}_BUFFER_BINDING", "UNPACK,PACK")),
    ("CLIENT_VERTEX_ARRAY", "", each("c:{}_ARRAY", "VERTEX,NORMAL,COLOR,SECONDARY_COLOR,FOG_COORD,EDGE_FLAG")),
    ("CLIENT_VERTEX_ARRAY", "", "n:ARRAY_BUFFER_BINDING n:ELEMENT_ARRAY_BUFFER_BINDING"),
    ("CLIENT_VERTEX_ARRAY", "BindVertexArray", "n:VERTEX_ARRAY_BINDING"),
    ("CLIENT_VERTEX_ARRAY", "ClientActiveTexture", "e:CLIENT_ACTIVE_TEXTURE"),
    ("TEXTURE", "ActiveTexture", "e:ACTIVE_TEXTURE"),
    ("LIST", "ListBase", "i:LIST_BASE"),
    ("", "UseProgram", "n:CURRENT_PROGRAM"),
    ("", "BindProgramPipeline", "n:PROGRAM_PIPELINE_BINDING"),
    ("", "BindRenderbuffer", "n:RENDERBUFFER_BINDING"),
    ("", "", "n:DRAW_FRAMEBUFFER_BINDING n:READ_FRAMEBUFFER_BINDING n:DRAW_INDIRECT_BUFFER_BINDING"),
    ("", "", "n:UNIFORM_BUFFER_BINDING e:RENDER_MODE i:ATTRIB_STACK_DEPTH i:CLIENT_ATTRIB_STACK_DEPTH"),
]

TARGETS = "1D,2D,3D,CUBE_MAP,RECTANGLE"
MORE_TARGETS = "1D_ARRAY,2D_ARRAY,CUBE_MAP_ARRAY,2D_MULTISAMPLE,2D_MULTISAMPLE_ARRAY,BUFFER"

# The other scopes have one set of variables for each texture unit, light, face, coordinate or texture.
SCOPES: dict[str, list[Row]] = {
    "context": CONTEXT,
    "unit": [
        ("TEXTURE", "", each("n:TEXTURE_BINDING_{}", f"{TARGETS},{MORE_TARGETS}")),
        ("", "", "n:SAMPLER_BINDING"),
    ],
    "fixed_unit": [
        ("TEXTURE ENABLE", "", f"{each('c:TEXTURE_{}', TARGETS)} {each('c:TEXTURE_GEN_{}', 'S,T,R,Q')}"),
        ("CURRENT", "", "f:CURRENT_TEXTURE_COORDS*4"),
        ("", "", "f:TEXTURE_MATRIX*16 i:TEXTURE_STACK_DEPTH"),
    ],
    "texture_environment": [
        ("TEXTURE", "", "e:TEXTURE_ENV_MODE f:TEXTURE_ENV_COLOR*4 e:COMBINE_RGB e:COMBINE_ALPHA f:RGB_SCALE"),
        (
            "TEXTURE",
            "",
            "f:ALPHA_SCALE " + each("e:SRC{0}_RGB e:SRC{0}_ALPHA e:OPERAND{0}_RGB e:OPERAND{0}_ALPHA", "0,1,2"),
        ),
    ],
    "texture_generation": [("TEXTURE", "", "e:TEXTURE_GEN_MODE f:OBJECT_PLANE*4 f:EYE_PLANE*4")],
    "light": [
        ("LIGHTING", "", "f:POSITION*4 f:AMBIENT*4 f:DIFFUSE*4 f:SPECULAR*4 f:SPOT_DIRECTION*3 f:SPOT_EXPONENT"),
        ("LIGHTING", "", "f:SPOT_CUTOFF " + each("f:{}_ATTENUATION", "CONSTANT,LINEAR,QUADRATIC")),
    ],
    "material": [("LIGHTING", "", "f:AMBIENT*4 f:DIFFUSE*4 f:SPECULAR*4 f:EMISSION*4 f:SHININESS")],
    "texture": [
        ("", "", "e:TEXTURE_MIN_FILTER e:TEXTURE_MAG_FILTER e:TEXTURE_WRAP_S e:TEXTURE_WRAP_T e:TEXTURE_WRAP_R"),
        ("", "", "i:TEXTURE_BASE_LEVEL i:TEXTURE_MAX_LEVEL f:TEXTURE_MIN_LOD f:TEXTURE_MAX_LOD f:TEXTURE_LOD_BIAS"),
        ("", "", "e:TEXTURE_COMPARE_MODE e:TEXTURE_COMPARE_FUNC f:TEXTURE_BORDER_COLOR*4 f:TEXTURE_MAX_ANISOTROPY"),
        ("", "", "b:GENERATE_MIPMAP e:DEPTH_TEXTURE_MODE " + each("z:TEXTURE_SWIZZLE_{}", "R,G,B,A")),
    ],
}
