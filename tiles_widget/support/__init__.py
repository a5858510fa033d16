"""What every layer needs: errors, argument checks, safe writes, progress, numba and margins of error."""
