! Flang 22 cannot yet return a BIND(C) derived type on i386.
module geometry
  use iso_c_binding
  type, bind(c) :: interval
    real(c_double) :: low, high
  end type
contains
  function widened(x, by) bind(c) result(wide)
    real(c_double), value :: x, by
    type(interval) :: wide
    wide%low = x - abs(by)
    wide%high = x + abs(by)
  end function
end module
