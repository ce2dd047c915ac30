/** Has the frame ask again who is signed in, and open the page afresh. */
export const sessionChanged = () => dispatchEvent(new Event('sessionchange'));
