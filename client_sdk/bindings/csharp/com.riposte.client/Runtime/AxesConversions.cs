namespace Riposte
{
    /// <summary>From Riposte's units and axes to an engine's, and back.</summary>
    public static unsafe class AxesConversions
    {
        public static Vector PositionToEngine(this Axes axes, Vector position) =>
            Native.rp_position_to_engine(axes, position);

        public static Vector PositionFromEngine(this Axes axes, Vector position) =>
            Native.rp_position_from_engine(axes, position);

        public static Vector DirectionToEngine(this Axes axes, Vector direction) =>
            Native.rp_direction_to_engine(axes, direction);

        public static Vector DirectionFromEngine(this Axes axes, Vector direction) =>
            Native.rp_direction_from_engine(axes, direction);

        public static Rotation RotationToEngine(this Axes axes, Rotation rotation)
        {
            Sdk.Require(Native.rp_rotation_to_engine(axes, &rotation.X, &rotation.X));
            return rotation;
        }

        public static Rotation RotationFromEngine(this Axes axes, Rotation rotation)
        {
            Sdk.Require(Native.rp_rotation_from_engine(axes, &rotation.X, &rotation.X));
            return rotation;
        }

        public static Matrix4 MatrixToEngine(this Axes axes, Matrix4 matrix)
        {
            var converted = default(Matrix4);
            Sdk.Require(Native.rp_matrix_to_engine(axes, &matrix, &converted));
            return converted;
        }

        public static float YawToEngine(this Axes axes, float yaw) =>
            Native.rp_yaw_to_engine(axes, yaw);

        public static float YawFromEngine(this Axes axes, float yaw) =>
            Native.rp_yaw_from_engine(axes, yaw);

        public static float PitchToEngine(this Axes axes, float pitch) =>
            Native.rp_pitch_to_engine(axes, pitch);

        public static float PitchFromEngine(this Axes axes, float pitch) =>
            Native.rp_pitch_from_engine(axes, pitch);
    }
}
