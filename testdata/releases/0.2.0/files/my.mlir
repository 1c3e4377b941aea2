my.kernel @copy(%buffer: memref<i32>) {
  %old = my.peek %buffer : memref<i32>
  %new = my.add %old, %old saturate : i32
  my.poke %buffer, %new : memref<i32>
  my.done
}
