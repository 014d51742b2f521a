<?xml version="1.0" encoding="UTF-8"?>
<!-- What a trace holds besides GL commands, in the notation of gl.xml: window-system calls, reduced to what GLX and
     EGL have in common, and the inputs that GL takes from the program without a call. Ids count from 1; 0 is none. -->
<registry>
  <commands>
    <command>
      <proto>void <name>switchThread</name></proto>
      <param><ptype>GLuint</ptype> <name>thread</name></param>
    </command>
    <command>
      <proto>void <name>createContext</name></proto>
      <param><ptype>GLsizei</ptype> <name>size</name></param>
      <param len="size">const void *<name>description</name></param>
    </command>
    <command>
      <proto>void <name>destroyContext</name></proto>
      <param><ptype>GLuint</ptype> <name>context</name></param>
    </command>
    <command>
      <proto>void <name>createSurface</name></proto>
      <param><ptype>GLsizei</ptype> <name>size</name></param>
      <param len="size">const void *<name>description</name></param>
    </command>
    <command>
      <proto>void <name>resizeSurface</name></proto>
      <param><ptype>GLuint</ptype> <name>surface</name></param>
      <param><ptype>GLuint</ptype> <name>width</name></param>
      <param><ptype>GLuint</ptype> <name>height</name></param>
    </command>
    <command>
      <proto>void <name>destroySurface</name></proto>
      <param><ptype>GLuint</ptype> <name>surface</name></param>
    </command>
    <command>
      <proto>void <name>makeCurrent</name></proto>
      <param><ptype>GLuint</ptype> <name>context</name></param>
      <param><ptype>GLuint</ptype> <name>draw</name></param>
      <param><ptype>GLuint</ptype> <name>read</name></param>
    </command>
    <command>
      <proto>void <name>describeDriver</name></proto>
      <param>const <ptype>GLchar</ptype> *<name>renderer</name></param>
      <param>const <ptype>GLchar</ptype> *<name>version</name></param>
    </command>
    <!-- The two ends of a frame: a swap, and a flush that shows what was drawn on a front buffer. -->
    <command>
      <proto>void <name>swapBuffers</name></proto>
      <param><ptype>GLuint</ptype> <name>surface</name></param>
    </command>
    <command>
      <proto>void <name>presentFront</name></proto>
      <param><ptype>GLuint</ptype> <name>surface</name></param>
    </command>
    <!-- Before a window's back buffer is first used after its swap number `swaps`: it holds what was presented `age`
         swaps ago, where 1 is the last. With 0 it is undefined. -->
    <command>
      <proto>void <name>bufferAge</name></proto>
      <param><ptype>GLuint</ptype> <name>surface</name></param>
      <param><ptype>GLuint</ptype> <name>swaps</name></param>
      <param><ptype>GLuint</ptype> <name>age</name></param>
    </command>
    <!-- A swap that ends no frame: in a trimmed trace, one of a frame that was left out. -->
    <command>
      <proto>void <name>hiddenSwap</name></proto>
      <param><ptype>GLuint</ptype> <name>surface</name></param>
    </command>
    <!-- In the place of glBegin blocks that were left out. It draws nothing. Without one, Mesa 22 holds on to current
         values that glPopAttrib has replaced, and to the fourth component of one that is given with three. -->
    <command>
      <proto>void <name>emptyBlock</name></proto>
    </command>
    <!-- What the next draw reads from client memory. A span is an array slot, a byte offset from that array's
         pointer, and the start and size of its part of the data. -->
    <command>
      <proto>void <name>clientArrays</name></proto>
      <param><ptype>GLsizei</ptype> <name>count</name></param>
      <param len="count*4">const <ptype>GLuint</ptype> *<name>spans</name></param>
      <param><ptype>GLsizeiptr</ptype> <name>size</name></param>
      <param len="size">const void *<name>data</name></param>
    </command>
    <!-- What the program wrote into a mapped buffer, which is named by its target or else by its name. -->
    <command>
      <proto>void <name>mappedWrite</name></proto>
      <param group="BufferTargetARB"><ptype>GLenum</ptype> <name>target</name></param>
      <param class="buffer"><ptype>GLuint</ptype> <name>buffer</name></param>
      <param><ptype>GLintptr</ptype> <name>offset</name></param>
      <param><ptype>GLsizeiptr</ptype> <name>size</name></param>
      <param len="size">const void *<name>data</name></param>
    </command>
    <!-- A location or index that the driver chose while linking. -->
    <command>
      <proto>void <name>programResource</name></proto>
      <param class="program"><ptype>GLuint</ptype> <name>program</name></param>
      <param group="ProgramInterface"><ptype>GLenum</ptype> <name>kind</name></param>
      <param>const <ptype>GLchar</ptype> *<name>name</name></param>
      <param><ptype>GLint</ptype> <name>assigned</name></param>
    </command>
    <!-- Digests, for verifying a replay: of a buffer that was mapped for reading, and of the picture that is presented next. -->
    <command>
      <proto>void <name>mappedRead</name></proto>
      <param group="BufferTargetARB"><ptype>GLenum</ptype> <name>target</name></param>
      <param class="buffer"><ptype>GLuint</ptype> <name>buffer</name></param>
      <param><ptype>GLuint64</ptype> <name>digest</name></param>
    </command>
    <command>
      <proto>void <name>frameChecksum</name></proto>
      <param group="ReadBufferMode"><ptype>GLenum</ptype> <name>side</name></param>
      <param><ptype>GLuint64</ptype> <name>digest</name></param>
    </command>
    <!-- The program fetched a binary that has this digest. Replay links the same sources when it is loaded again. -->
    <command>
      <proto>void <name>keepProgram</name></proto>
      <param class="program"><ptype>GLuint</ptype> <name>program</name></param>
      <param><ptype>GLuint64</ptype> <name>digest</name></param>
    </command>
    <!-- The program names the front buffer of a window that also has a back buffer. -->
    <command>
      <proto>void <name>useFrontBuffer</name></proto>
    </command>
    <!-- A call that reached the driver but could not be recorded. -->
    <command>
      <proto>void <name>unsupported</name></proto>
      <param>const <ptype>GLchar</ptype> *<name>name</name></param>
    </command>
  </commands>
</registry>
