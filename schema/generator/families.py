"""Sorts commands by what they do, whatever their types and suffixes, for code that follows a trace without a driver.

Patterns are those of rules.py. The first match wins, and schema/families.h relies on the order.
"""

from . import rules

TEXTURE = rules.TEXTURE
TYPED = "(u?[bsi]|[fdxh])v?(NV)?"
PACKED = "P[1234]uiv?"

CURRENT_VALUES = {
    "color": f"Color([34]{TYPED}|{PACKED})",
    "secondary_color": f"SecondaryColor(3{TYPED}|{PACKED})",
    "normal": f"Normal(3{TYPED}|{PACKED})",
    "texture_coordinate": f"TexCoord([1234]{TYPED}|{PACKED})",
    "fog_coordinate": f"FogCoord{TYPED}",
    "color_index": f"Index{TYPED}",
    "edge_flag": "EdgeFlagv?",
    "unit_texture_coordinate": f"MultiTexCoord([1234]{TYPED}|{PACKED})",
    "generic_attribute": "VertexAttrib[ILP]?[1234].*",
    "material": "Material[fix]v?",
}

FAMILIES = {
    # What a block is made of
    "vertex": f"Vertex([234]{TYPED}|{PACKED})",
    "evaluate": "EvalCoord[12][fdx]v?|EvalPoint[12]",
    **CURRENT_VALUES,
    "array_element": "ArrayElement",
    "end": "End",
    # What reads or writes a framebuffer
    "begin": "Begin",
    "draw": f"{rules.RECTANGLES}|{rules.ARRAY_DRAWS}|{rules.INDIRECT_DRAWS}|EvalMesh[12]|DrawTex[sifx]v?",
    "draw_pixels": "DrawPixels",
    "copy_pixels": "CopyPixels",
    "bitmap": "Bitmapx?",
    "accumulate": "Accum",
    "clear": "Clear",
    "clear_buffer": "Clear(NamedFrameb|B)uffer((f|i|ui)v|fi)",
    "blit": "Blit(Named)?Framebuffer",
    "read_pixels": "Readn?Pixels",
    "copy_texture": f"Copy{TEXTURE}Image[12]D",
    "copy_texture_part": f"Copy{TEXTURE}SubImage[123]D",
    # What fills an object
    "texture_image": f"(Compressed)?{TEXTURE}(Image|Storage)[123]D(Multisample)?",
    "texture_update": f"(Compressed)?{TEXTURE}SubImage[123]D|ClearTex(Sub)?Image",
    "texture_parameter": f"{TEXTURE}Parameter(Iu?i|[fix])v?",
    "texture_buffer": f"{TEXTURE}Buffer(Range)?",
    "generate_mipmap": "Generate(Texture|MultiTex)?Mipmap",
    "copy_image": "CopyImageSubData(NV)?",
    "renderbuffer_storage": "(Named)?RenderbufferStorage(Multisample)?",
    "buffer_data": "(Named)?Buffer(Data|Storage)",
    "buffer_update": "(Named)?BufferSubData",
    "buffer_access": "(Map|Unmap|FlushMapped)(Named)?Buffer(Range)?|Clear(Named)?Buffer(Sub)?Data|mappedWrite"
    "|InvalidateBuffer(Sub)?Data",
    "buffer_copy": "Copy(Named)?BufferSubData|NamedCopyBufferSubData",
    "uniform": "(Program)?Uniform([1234]|Matrix).*",
    "keep_program": "keepProgram|UseProgramStages|ActiveShaderProgram",
    "program_setup": "ShaderSource|CompileShader|(At|De)tach(Shader|Object)|(Link|Validate)Program|programResource"
    "|Program(Binary|Parameteri)|Bind(Attrib|FragData)Location(Indexed)?|(Uniform|ShaderStorage)BlockBinding"
    "|TransformFeedbackVaryings|Create(Shader|Program)(Object)?|Delete(Shader|Program|Object)",
    "attach": "(Named)?Framebuffer(Texture([123]D|Layer|Face)?|Renderbuffer)",
    "draw_buffers": "((Named)?Framebuffer)?DrawBuffers?",
    "array_pointer": "(Vertex|Normal|(Secondary)?Color|FogCoord|Index|EdgeFlag|PointSize|TexCoord)Pointer",
    "attribute_pointer": "VertexAttrib[IL]?Pointer",
    "array_setup": "InterleavedArrays|MultiTexCoordPointer|BindVertexBuffers?|VertexArray.*",
    "create": "(Gen|Create)(Textures|Buffers|(Frame|Render)buffers|Samplers|VertexArrays|Queries|ProgramPipelines"
    "|TransformFeedbacks|Lists|ProgramsARB|FencesNV)|CreateShaderProgramv?",
    "destroy": "Delete(Textures|Buffers|(Frame|Render)buffers|Samplers|VertexArrays|Queries|ProgramPipelines"
    "|TransformFeedbacks|Lists|ProgramsARB|FencesNV)",
    # What chooses the object or unit that other calls mean
    "active_texture": "ActiveTexture",
    "client_active_texture": "ClientActiveTexture",
    "matrix_mode": "MatrixMode",
    "bind_texture": "Bind(Multi)?Texture",
    "bind_texture_units": "BindTexture(Unit|s)",
    "bind_buffer": "BindBuffer",
    "bind_indexed_buffers": "BindBuffers?(Base|Range)",
    "bind_framebuffer": "BindFramebuffer",
    "bind_renderbuffer": "BindRenderbuffer",
    "bind_vertex_array": "BindVertexArray",
    "use_program": "UseProgram",
    "push_attributes": "PushAttrib",
    "pop_attributes": "PopAttrib",
    "push_client_attributes": "PushClientAttrib(Default)?",
    "pop_client_attributes": "PopClientAttrib",
    "new_list": "NewList",
    "scissor": "Scissor",
    # Display lists and matrices
    "end_list": "EndList",
    "list_base": "ListBase",
    "call_lists": "CallLists?",
    "push_matrix": "PushMatrix|MatrixPush",
    "pop_matrix": "PopMatrix|MatrixPop",
    "load_matrix": "Load(Identity|(Transpose)?Matrix[fdx])|MatrixLoad(Identity|(Transpose)?[fd])",
    "multiply_matrix": "Mult(Transpose)?Matrix[fdx]|MatrixMult(Transpose)?[fd]"
    "|(Matrix)?(Rotate|Translate|Scale|Frustum|Ortho)[fdx]?",
    # State that the arguments choose
    "enable": "Enable",
    "disable": "Disable",
    "enable_indexed": "Enable(i|Indexed)",
    "disable_indexed": "Disable(i|Indexed)",
    "client_state": "(En|Dis)ableClientState",
    "attribute_array": "(En|Dis)ableVertexAttribArray",
    "color_mask": "ColorMask",
    "color_mask_indexed": "ColorMask(i|Indexed)",
    "depth_mask": "DepthMask",
    "stencil_mask": "StencilMask(Separate)?",
    "scissor_indexed": "Scissor(Indexedv?|Arrayv)(NV)?",
    "color_material": "ColorMaterial",
    "light": "Light[fix]v?",
    "texture_environment": "TexEnv[fix]v?",
    "texture_generation": "TexGen[fidx]v?",
    "clip_plane": "ClipPlane[fx]?",
    "raster_position": "(Raster|Window)Pos[234][sifdx]v?",
    "bind_sampler": "BindSampler",
    "named_setting": "Hint|PixelStore[if]|PixelTransfer[if]|(Fog|LightModel|PointParameter)[fix]v?|ClampColor"
    "|PatchParameter(i|fv)",
    # What changes no picture
    "push_group": "PushDebugGroup|PushGroupMarker",
    "pop_group": "PopDebugGroup|PopGroupMarker",
    "begin_query": "BeginQuery(Indexed)?",
    "end_query": "EndQuery(Indexed)?",
    "read_texture": f"Getn?(Compressed)?{TEXTURE}(Sub)?Image",
    "remark": f"{rules.QUERIES}|{rules.NOT_REPLAYED}|Flush|Finish|QueryCounter|Debug.*|InsertEventMarker"
    "|StringMarkerGREMEDY|FrameTerminatorGREMEDY|Object(Ptr)?Label|LabelObject|frameChecksum|mappedRead",
    "sync": "(Fence|Delete|Wait|ClientWait)Sync",
    # What moves pixels or data in ways that only the driver can follow
    "untraceable": "Dispatch.*|Begin(TransformFeedback|ConditionalRender).*|BindImageTextures?|TextureView"
    "|GetQueryBufferObject.*|WindowRectangles|(Multi)?Draw.*|Blit.*|Copy.*|Resolve.*|.*Framebuffer.*Multi.*",
}

# A trace tells where the program made each call, but for these, and for current values inside a block.
UNSITED = ("vertex", "evaluate", "array_element", "remark", "read_texture", "sync")
