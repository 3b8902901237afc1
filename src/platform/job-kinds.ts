/** The kinds of a platform's jobs. They are stored, and never change. */
export function jobKindsOf(platform: string) {
  return { sync: `${platform}_sync`, refresh: `${platform}:refresh`, note: `${platform}:note` };
}
