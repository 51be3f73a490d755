using UnityEngine;

namespace Riposte
{
    /// <summary>Between Riposte's right-handed space and Unity's left-handed one. For angles, use
    /// Axes.Unity.YawToEngine and the like.</summary>
    public static class UnityAxes
    {
        public static Vector3 ToUnity(this Vector vector)
        {
            Vector converted = Axes.Unity.PositionToEngine(vector);
            return new Vector3(converted.X, converted.Y, converted.Z);
        }

        public static Vector ToRiposte(this Vector3 vector) =>
            Axes.Unity.PositionFromEngine(new Vector(vector.x, vector.y, vector.z));

        public static Quaternion ToUnity(this Rotation rotation)
        {
            Rotation converted = Axes.Unity.RotationToEngine(rotation);
            return new Quaternion(converted.X, converted.Y, converted.Z, converted.W);
        }

        public static Matrix4x4 ToUnity(this Matrix4 matrix)
        {
            Matrix4 converted = Axes.Unity.MatrixToEngine(matrix);
            var result = default(Matrix4x4);
            for (int index = 0; index < FloatArray16.Length; index++)
                result[index] = converted.Values[index];
            return result;
        }
    }
}
