"""What the registry does not say, or says wrongly.

A pattern is a regular expression over command names without their gl prefix; see Command.matches. An expression is
C++ over the command's parameters, and only ever calls named helpers. In each table the first match wins.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Pointer:
    """`helper` names a pair of functions: one in capture/preload/payloads.h and one in replay/inputs.h."""

    commands: str
    params: str
    helper: str
    arguments: str = ""


TEXTURE = "(Tex|Texture|MultiTex)"
ELEMENTS = "Draw(Range)?Elements(Instanced)?(BaseVertex)?(BaseInstance)?"
MULTI_ELEMENTS = "MultiDrawElements(BaseVertex)?"
UNPACK = "GL_PIXEL_UNPACK_BUFFER_BINDING"
PACK = "GL_PIXEL_PACK_BUFFER_BINDING"
INDIRECT = "GL_DRAW_INDIRECT_BUFFER_BINDING"
PIXELS = "pixels|data|table|image"
ASSEMBLY_PROGRAMS = "(Bind|Is)ProgramARB|(Gen|Delete)ProgramsARB|(Get)?NamedProgram.*EXT"

POINTERS = [
    # Images
    Pointer(f"Compressed{TEXTURE}(Sub)?Image3D", "data|bits", "compressed", "imageSize, width, height, depth"),
    Pointer(f"Compressed{TEXTURE}(Sub)?Image2D", "data|bits", "compressed", "imageSize, width, height, 1"),
    Pointer(f"Compressed{TEXTURE}(Sub)?Image1D", "data|bits", "compressed", "imageSize, width, 1, 1"),
    Pointer(f"{TEXTURE}(Sub)?Image3D", PIXELS, "image", "{format, type, width, height, depth, true}"),
    Pointer(f"{TEXTURE}(Sub)?Image2D|DrawPixels|ConvolutionFilter2D", PIXELS, "image", "{format, type, width, height}"),
    Pointer(f"{TEXTURE}(Sub)?Image1D|ColorTable|ConvolutionFilter1D", PIXELS, "image", "{format, type, width}"),
    Pointer("ColorSubTable", PIXELS, "image", "{format, type, count}"),
    Pointer("SeparableFilter2D", "row", "image", "{format, type, width}"),
    Pointer("SeparableFilter2D", "column", "image", "{format, type, height}"),
    Pointer("Bitmapx?", "bitmap", "image", "{GL_COLOR_INDEX, GL_BITMAP, width, height}"),
    Pointer("PolygonStipple", "mask", "image", "{GL_COLOR_INDEX, GL_BITMAP, 32, 32}"),
    Pointer("PixelMap(f|ui|us)v", "values", "buffered", f"{UNPACK}, mapsize"),
    Pointer("Clear(Named)?Buffer(Sub)?Data|ClearTex(Sub)?Image", "data", "optional_array", "pixel_size(format, type)"),
    # Results that are verified, unless they go to a buffer object
    Pointer("Readn?Pixels", PIXELS, "read_back", f"{PACK}, ImageShape{{format, type, width, height}}"),
    Pointer(
        "GetTextureSubImage", PIXELS, "read_back", f"{PACK}, ImageShape{{format, type, width, height, depth, true}}"
    ),
    Pointer(
        f"Getn?{TEXTURE}Image", f"{PIXELS}|img", "read_back", f"{PACK}, driver::shape_of(features, LEVEL, format, type)"
    ),
    Pointer(
        f"Getn?Compressed{TEXTURE}Image",
        f"{PIXELS}|img",
        "read_back",
        f"{PACK}, driver::compressed_size_of(features, LEVEL)",
    ),
    Pointer("GetCompressedTextureSubImage", PIXELS, "read_back", f"{PACK}, bufSize"),
    Pointer("Get(Named)?BufferSubData", "data", "read_back", "GL_NONE, size"),
    # Other results that may go to a buffer object
    Pointer(
        "Getn?(PixelMap(f|ui|us)v|PolygonStipple|ColorTable|ConvolutionFilter|SeparableFilter|Histogram|Minmax)",
        f"{PIXELS}|values|mask|pattern|row|column|span",
        "destination",
        PACK,
    ),
    Pointer("GetVertexAttrib(I?i|Iui|f|d)v", "params", "output", "parameter_count(pname)"),
    Pointer("GetSynciv", "values", "output", "({count|bufSize} > 0 ? 1 : 0)"),
    Pointer("GetQueryObjectu?i(64)?v", "params", "destination", "GL_QUERY_BUFFER_BINDING"),
    # Vertex arrays
    Pointer("VertexPointer", "pointer", "array_pointer", "ArraySlot::vertex"),
    Pointer("NormalPointer", "pointer", "array_pointer", "ArraySlot::normal"),
    Pointer("ColorPointer", "pointer", "array_pointer", "ArraySlot::color"),
    Pointer("SecondaryColorPointer", "pointer", "array_pointer", "ArraySlot::secondary_color"),
    Pointer("FogCoordPointer", "pointer", "array_pointer", "ArraySlot::fog_coordinate"),
    Pointer("IndexPointer", "pointer", "array_pointer", "ArraySlot::color_index"),
    Pointer("EdgeFlagPointer", "pointer", "array_pointer", "ArraySlot::edge_flag"),
    Pointer("PointSizePointer", "pointer", "array_pointer", "ArraySlot::point_size"),
    Pointer("TexCoordPointer", "pointer", "array_pointer", "ArraySlot::active_texture"),
    Pointer("MultiTexCoordPointer", "pointer", "array_pointer", "texture_slot(texunit - GL_TEXTURE0)"),
    Pointer("VertexAttrib[IL]?Pointer", "pointer", "array_pointer", "generic_slot(index)"),
    Pointer("InterleavedArrays", "pointer", "interleaved_pointer"),
    # Draws
    Pointer(ELEMENTS, "indices", "buffered", "GL_ELEMENT_ARRAY_BUFFER_BINDING, indices_size(count, type)"),
    Pointer(MULTI_ELEMENTS, "indices", "index_lists", "count, type, {drawcount|primcount}"),
    Pointer(f"MultiDrawArrays|{MULTI_ELEMENTS}", "first|count|basevertex", "array", "{drawcount|primcount}"),
    Pointer("DrawArraysIndirect", "indirect", "buffered", f"{INDIRECT}, 16"),
    Pointer("DrawElementsIndirect", "indirect", "buffered", f"{INDIRECT}, 20"),
    Pointer(
        "MultiDrawArraysIndirect",
        "indirect",
        "buffered",
        f"{INDIRECT}, strided_size({{drawcount|primcount}}, stride, 16)",
    ),
    Pointer(
        "MultiDrawElementsIndirect",
        "indirect",
        "buffered",
        f"{INDIRECT}, strided_size({{drawcount|primcount}}, stride, 20)",
    ),
    Pointer("MultiDraw(Arrays|Elements)IndirectCount", "indirect", "buffer_offset", INDIRECT),
    Pointer("CallLists", "lists", "array", "list_names_size(n, type)"),
    Pointer("Map1[fd]", "points", "array", "control_point_count(target, stride, order)"),
    Pointer("Map2[fd]", "points", "array", "control_point_count(target, ustride, uorder, vstride, vorder)"),
    Pointer("SelectBuffer|FeedbackBuffer", "buffer", "kept_buffer", "size"),
    # Text
    Pointer("ShaderSource|CompileShaderInclude", "string|path", "texts", "count, length"),
    Pointer("ShaderSource|CompileShaderInclude", "length", "text_lengths"),
    Pointer("CreateShaderProgramv|TransformFeedbackVaryings", "strings|varyings", "texts", "count, nullptr"),
    Pointer("GetUniformIndices", "uniformNames", "texts", "uniformCount, nullptr"),
    Pointer("Object(Ptr)?Label", "label", "optional_text", "length"),
    Pointer("DebugMessageInsert|PushDebugGroup", "buf|message", "text", "length"),
    Pointer("(InsertEvent|PushGroup)Marker|LabelObject", "marker|label", "optional_text", "marker_length(length)"),
    Pointer("StringMarkerGREMEDY", "string", "text", "marker_length(len)"),
    Pointer("(Named)?ProgramString", "string", "text", "len"),
    Pointer("(Delete|Is|Get)?NamedString(iv)?", "name", "text", "namelen"),
    Pointer("NamedString", "string", "text", "stringlen"),
    # Plain arrays
    Pointer("(Named)?Buffer(Data|Storage|SubData)", "data", "optional_array", "size"),
    Pointer("(Program|Shader)Binary", "binary", "array", "length"),
    Pointer("Clear(NamedFrameb|B)uffer(f|i|ui)v", "value", "array", "clear_value_count(buffer)"),
    Pointer("(Viewport|Scissor)(Exclusive)?Arrayv(NV)?", "v", "array", "count * 4L"),
    Pointer("DepthRangeArray[fd]?v(NV)?", "v", "array", "count * 2L"),
    Pointer("Matrix(Load|Mult)(Transpose)?[fd]", "m", "array", "16"),
    Pointer("DrawTex[sifx]v", "coords", "array", "5"),
    Pointer("ClipPlane[fx]", "equation|eqn", "array", "4"),
    Pointer("(Named)?FramebufferSampleLocationsfv(NV)?", "v", "array", "count * 2L"),
    Pointer("WindowRectangles", "box", "array", "count * 4L"),
    Pointer("Bind(Buffers(Base|Range)|(Image)?Textures|Samplers|VertexBuffers)", ".*", "optional_array", "count"),
    Pointer("VertexArrayVertexBuffers", ".*", "optional_array", "count"),
    Pointer("(Invalidate|Discard).*Framebuffer.*", "attachments", "array", "numAttachments"),
    Pointer("(NamedF|F)ramebufferDrawBuffers", "bufs", "array", "n"),
    Pointer("SpecializeShader", "pConstant.*", "array", "numSpecializationConstants"),
    Pointer("PrioritizeTextures", "priorities", "array", "n"),
    Pointer("DebugMessageControl", "ids", "array", "count"),
    Pointer("DebugMessageCallback(AMD)?", "userParam", "address"),
    Pointer("(Get)?ObjectPtrLabel", "ptr", "sync_pointer"),
]

# The namespace of an object name, where the registry gives none or the wrong one. Display lists keep their names.
NAMESPACES = [
    (ASSEMBLY_PROGRAMS, "programs?", "Namespace::assembly_program"),
    ("CopyImageSubData(NV)?", "srcName", "namespace_of(srcTarget)"),
    ("CopyImageSubData(NV)?", "dstName", "namespace_of(dstTarget)"),
    ("ObjectLabel", "name", "namespace_of(identifier)"),
    ("LabelObject", "object", "namespace_of(type)"),
    (".*Fences?(iv)?NV", "fences?", "Namespace::fence"),
    ("BeginConditionalRender", "id", "Namespace::query"),
    ("(Gen|Delete)Framebuffers|BindFramebuffer", "framebuffers?", "Namespace::framebuffer"),
    ("(Gen|Delete)Renderbuffers|BindRenderbuffer", "renderbuffers?", "Namespace::renderbuffer"),
]

# The fields of an ArrayDraw, and the parameters that give them.
ARRAY_DRAWS = f"DrawArrays(Instanced(BaseInstance)?)?|MultiDrawArrays|{ELEMENTS}|{MULTI_ELEMENTS}"
ARRAY_DRAW_FIELDS = {
    "mode": "mode",
    "firsts": "first|start",
    "counts": "count",
    "index_type": "type",
    "indices": "indices",
    "base_vertices": "basevertex",
    "instances": "instancecount|primcount",
    "base_instance": "baseinstance",
}

INDIRECT_DRAWS = "(Multi)?Draw(Arrays|Elements)Indirect(Count)?"

# Draws whose vertices are not known from their arguments.
OPAQUE_DRAWS = f"{INDIRECT_DRAWS}|DrawTransformFeedback.*"
OTHER_DRAWS = "EvalMesh[12]|DrawPixels|DrawTex[sifx]v?"
RECTANGLES = "Rect[sifdx]v?"
PAINTING = (
    f"Begin|CallLists?|Clear(Buffer(f|i|ui)v|Bufferfi)?|Bitmap|CopyPixels|Accum|Blit(Named)?Framebuffer|{RECTANGLES}"
    f"|{ARRAY_DRAWS}|{OPAQUE_DRAWS}|{OTHER_DRAWS}"
)
ARRAY_STATE = (
    "(En|Dis)able(ClientState(Indexed|i)?|VertexAttribArray|VertexArray(Attrib)?)|PopClientAttrib|BindVertexArray"
    "|(Push)?ClientAttribDefault|Delete(Buffers|VertexArrays)|Vertex(Attrib|Binding)Divisor|BindVertexBuffers?"
    "|VertexAttrib([IL]?Format|Binding)"
)

CLIENT_STATE = "PopClientAttrib|(Push)?ClientAttribDefault"

# Questions that change nothing. Unless it verifies, replay asks only those whose answer goes to a buffer object.
QUERIES = "Get(?!QueryBufferObject).*|Is[A-Z].*|Are.*Resident(NV)?|Readn?Pixels|Check.*Status|QueryMatrixx"
# Hints about the recorded process's own memory and code.
NOT_REPLAYED = "(L|Unl)ockArrays|DebugMessageCallback(AMD)?"

# Commands that pass handles or addresses which mean nothing in another process.
UNSUPPORTED = (
    ".*Handle(?!ARB$).*|Get(Texture|TextureSampler|Image)Handle.*|.*EGLImage.*|.*AddressRangeNV|VDPAU.*|.*Vk.*"
    "|.*(Named)?Buffer(Non)?ResidentNV|Import.*|.*Storage(Mem|External).*|CreateSyncFromCLevent"
    # Their arrays and answers have sizes that replay cannot check.
    "|.*ElementArray(APPLE|ATI)|DrawMeshArraysSUN|.*ArrayObjectATI|.*FormatNV|GetPath(Metric.*|Spacing)NV"
    "|GetProgramResourcefvNV"
)

# Extensions that have no unsupported command, but give a supported one a meaning that a trace cannot hold.
HIDDEN_EXTENSIONS = [
    "GL_AMD_pinned_memory",
    "GL_APPLE_client_storage",
    "GL_OES_EGL_image_external",
    "GL_OES_EGL_image_external_essl3",
]

# The bits of CommandInfo::traits. Every match counts.
TRAITS = {
    "vertex": "Vertex[234][sifdxhb]v?(NV)?|VertexP[234]uiv?|ArrayElement|EvalCoord[12][fdx]v?|EvalPoint[12]",
    "attribute": "VertexAttrib[ILP]?[1234].*",
    "rectangle": RECTANGLES,
    "array_draw": ARRAY_DRAWS,
    "other_draw": f"{OPAQUE_DRAWS}|{OTHER_DRAWS}",
    # Section 21.4.1 of the GL 4.6 compatibility profile: commands that run at once while a list is compiled.
    "unlisted": f"{QUERIES}|{NOT_REPLAYED}|{ARRAY_STATE}|(Gen|Create|Delete).*|.*Pointer|InterleavedArrays"
    "|(New|End)List|(Feedback|Select)Buffer|RenderMode|ClientActiveTexture|PushClientAttrib|PixelStore[if]"
    "|PrimitiveRestartIndex|Flush.*|Finish|.*Sync|Bind(Buffer.*|Framebuffer|Renderbuffer|AttribLocation|FragData.*)"
    "|(Named|Copy|CopyNamed)?Buffer(Data|SubData|Storage)|(Unm|M)ap(Named)?Buffer.*|(Named)?(Frame|Render)buffer.*"
    "|(Attach|Detach|Compile)Shader|ShaderSource|(Link|Validate)Program|Program(Binary|Parameteri)|TexBuffer.*"
    "|GenerateMipmap|TexStorage.*|TexImage[23]DMultisample"
    "|TransformFeedbackVaryings|Debug.*|(Push|Pop)DebugGroup|Object(Ptr)?Label",
    # Once these are used, a draw may change more than the framebuffer.
    "side_effects": "Begin(TransformFeedback|ConditionalRender|Query.*)|BindImageTextures?|MemoryBarrier.*",
}
