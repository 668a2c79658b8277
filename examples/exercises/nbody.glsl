// One step of dt for coordinate j of body i. The positions x and velocities v have a row of 3 for
// each body, and m has the masses. Body n accelerates body i by
//
//     m(n) * d / (dot(d, d) + softening * softening)^1.5, where d is x[n] - x[i].
//
// Change the velocity first, then move with the new velocity. Return the position and the velocity.
float acceleration = 0.0 * m(i) * softening; // Sum over all bodies instead.
float velocity = v(i, j) + dt * acceleration;
return x(i, j), velocity; // Move the body too.
